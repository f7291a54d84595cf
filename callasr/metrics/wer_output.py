"""Word errors as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from callasr.metrics.wer import Counts, WordErrors


def summary_lines(result: WordErrors) -> Iterator[str]:
    """The three lines of Kaldi's compute-wer, then ours. Only the first says WER, for scripts that grep for it."""
    scored, missing, wrong = len(result.references), len(result.missing), result.wrong_utterances
    yield f"{result.total}{' [PARTIAL]' if missing else ''}"
    yield f"%SER {100 * wrong / scored:.2f} [ {wrong} / {scored} ]"
    yield f"Scored {scored} sentences, {missing} not present in hyp."
    if result.interval:
        low, high = result.interval
        yield f"95% interval {low:.2f} to {high:.2f}, resampling {result.resampled_unit}"
    if result.oracle:
        yield str(result.oracle).replace("%WER", "Oracle")


def against_lines(result: WordErrors, other: WordErrors) -> Iterator[str]:
    yield f"{str(other.total).replace('%WER', 'Against')}{' [PARTIAL]' if other.missing else ''}"
    yield f"Difference {result.against(other)}"


def speaker_lines(result: WordErrors) -> Iterator[str]:
    width = max(map(len, result.by_speaker), default=0)
    for speaker, counts in result.by_speaker.items():
        yield f"{speaker:{width}}  {str(counts).removeprefix('%WER ')}"


def alignment_lines(result: WordErrors) -> Iterator[str]:
    """For each utterance its words in columns, over Kaldi's letters: Correct, Substituted, Inserted, Deleted."""
    for name in result.references:
        columns = [
            (said or "***", heard or "***", "C" if said == heard else "S" if said and heard else "D" if said else "I")
            for said, heard in result.alignment(name)
        ]
        for row, label in enumerate(("ref", "hyp", "op ")):
            cells = (column[row].ljust(max(map(len, column))) for column in columns)
            yield f"{name} {label}  {'  '.join(cells)}".rstrip()


def _figures(counts: Counts) -> dict[str, Any]:
    return {"wer": round(counts.wer, 4), "errors": counts.errors, **counts._asdict()}


def as_json(result: WordErrors, alignments: bool = False) -> dict[str, Any]:
    figures = _figures(result.total) | {
        "sentences": len(result.references),
        "wrong_sentences": result.wrong_utterances,
        "ser": round(100 * result.wrong_utterances / len(result.references), 4),
        "missing": result.missing,
        "spelling": result.spelling,
        "interval": result.interval and [round(bound, 4) for bound in result.interval],
        "resampled": result.resampled_unit,
        "oracle": _figures(result.oracle) if result.oracle else None,
        "speakers": {speaker: _figures(counts) for speaker, counts in result.by_speaker.items()},
    }
    if alignments:
        figures["utterances"] = {
            name: _figures(counts) | {"alignment": result.alignment(name)} for name, counts in result.utterances.items()
        }
    return figures


def against_json(result: WordErrors, other: WordErrors) -> dict[str, Any]:
    paired = result.against(other)
    return _figures(other.total) | {
        "missing": other.missing,
        "difference": round(paired.difference, 4),
        "interval": paired.interval and [round(bound, 4) for bound in paired.interval],
        "p_value": paired.p_value and round(paired.p_value, 4),
    }
