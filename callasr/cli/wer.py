"""Count word errors, as Kaldi's compute-wer does.

Utterances are paired by id, and a missing hypothesis counts as empty.
"""

import argparse
from pathlib import Path

from callasr.cli._garbage import without_garbage_collection
from callasr.cli._options import add_encoding_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reference", type=Path, metavar="REF", help="Kaldi text, a data dir, trn, an STM, or a sheet's Transcription"
    )
    parser.add_argument(
        "hypothesis",
        type=Path,
        metavar="HYP",
        help="Kaldi text or n-best, trn, a CTM, a decode folder, or a sheet's RecResult",
    )
    parser.add_argument(
        "--against", type=Path, metavar="OTHER", help="another system's hypotheses: test HYP's rate minus this one's"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--speakers", action="store_true", help="also print each speaker's rate")
    parser.add_argument("--alignments", action="store_true", help="also print each utterance's aligned words")
    parser.add_argument(
        "--spelling",
        choices=("exact", "written", "spoken"),
        help="exact: compare tokens as they stand; written (default): ignore case, punctuation and transcript marks, "
        "and spell out numbers; spoken (default for decode's output): also equate forty-one with forty one, and so on",
    )
    add_encoding_option(parser)


@without_garbage_collection()
def run(args: argparse.Namespace) -> None:
    import json

    from callasr.errors import InputError
    from callasr.metrics import wer_output
    from callasr.metrics.wer import default_spelling, score_files
    from callasr.progress import log

    spelling = args.spelling or default_spelling(*filter(None, [args.hypothesis, args.against]))
    result = score_files(args.reference, args.hypothesis, spelling=spelling, encoding=args.encoding)
    other = args.against and score_files(args.reference, args.against, spelling=spelling, encoding=args.encoding)
    if args.speakers and not result.by_speaker:
        raise InputError("no speakers are known. Add a Speaker column, or utt2spk beside text.", args.reference)
    if extra := len(result.hypotheses) - len(result.references) + len(result.missing):
        log.info("Hypotheses without a reference, which are not scored: %d", extra)
    if args.json:
        against = {"against": wer_output.against_json(result, other)} if other else {}
        print(json.dumps(wer_output.as_json(result, args.alignments) | against, indent=2))
        return
    sections = [wer_output.summary_lines(result)]
    if other:
        sections.append(wer_output.against_lines(result, other))
    if args.speakers:
        sections.append(wer_output.speaker_lines(result))
    if args.alignments:
        sections.append(wer_output.alignment_lines(result))
    print("\n\n".join(map("\n".join, sections)))
