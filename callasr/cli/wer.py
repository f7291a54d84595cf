"""Count word errors, as Kaldi's compute-wer does.

Utterances are paired by id, and a missing hypothesis counts as empty.
"""

import argparse
from pathlib import Path

from callasr.cli._garbage import without_garbage_collection
from callasr.cli._options import add_encoding_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reference", type=Path, metavar="REF", help="Kaldi text, a data dir, or a sheet's Transcription"
    )
    parser.add_argument(
        "hypothesis",
        type=Path,
        metavar="HYP",
        help="Kaldi text or n-best, a CTM, a decode folder, or a sheet's RecResult",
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
    from callasr.metrics.wer import score_files
    from callasr.progress import log

    result = score_files(args.reference, args.hypothesis, spelling=args.spelling, encoding=args.encoding)
    if args.speakers and not result.by_speaker:
        raise InputError("no speakers are known. Add a Speaker column, or utt2spk beside text.", args.reference)
    if extra := len(result.hypotheses) - len(result.references) + len(result.missing):
        log.info("Hypotheses without a reference, which are not scored: %d", extra)
    if args.json:
        print(json.dumps(wer_output.as_json(result, args.alignments), indent=2))
        return
    sections = [wer_output.summary_lines(result)]
    if args.speakers:
        sections.append(wer_output.speaker_lines(result))
    if args.alignments:
        sections.append(wer_output.alignment_lines(result))
    print("\n\n".join(map("\n".join, sections)))
