"""Hypotheses in sheets: our nbest.tsv, and any sheet with a RecResult column."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from callasr.errors import InputError
from callasr.formats.problems import OnProblem, stop
from callasr.formats.sheet import Row, Sheet, write_sheet
from callasr.records import Hypothesis, NBest, Word
from callasr.text.normalise import normalise

MAX_ANSWER_CHARACTERS = 10_000
MAX_TRANSCRIPT_CHARACTERS = 250_000  # three hours of speech

Spelling = Callable[[str], str]

_COLUMNS = ("Id", "Rank", "RecResult", "AcousticCost", "LmCost", "Cost", "Confidence", "Starts", "Ends", "CtcCost")


def check_length(text: str, path: Path | None = None, line: int | None = None) -> str:
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise InputError(f"the answer is longer than {MAX_ANSWER_CHARACTERS:,} characters. Shorten it.", path, line)
    return text


def answer_text(row: Row, column: str) -> str:
    return check_length(row[column], row.path, row.line)


def check_transcript(text: str, path: Path, line: int | None) -> str:
    """For a text that is compared with another, and not judged."""
    if len(text) > MAX_TRANSCRIPT_CHARACTERS:
        raise InputError(f"the text is longer than {MAX_TRANSCRIPT_CHARACTERS:,} characters. Split it.", path, line)
    return text


def transcript_text(row: Row, column: str) -> str:
    return check_transcript(row[column], row.path, row.line)


def respelt(words: Sequence[Word], spelling: Spelling = normalise) -> Hypothesis:
    """A hypothesis of a recogniser's words. Where spelling splits or joins them, times and confidences follow."""
    raw = " ".join(word.text for word in words)
    if (text := spelling(raw)) == raw:
        return Hypothesis(text, words=tuple(words))
    from rapidfuzz.distance import Levenshtein

    parts, wanted = [replace(word, text=part) for word in words for part in spelling(word.text).split()], text.split()
    result: list[Word] = []
    for edit in Levenshtein.opcodes([part.text for part in parts], wanted):
        for offset, word in enumerate(wanted[edit.dest_start : edit.dest_end]):
            source = max(min(edit.src_start + offset, edit.src_end - 1), 0)
            result.append(replace((parts or words)[source], text=word))
    return Hypothesis(text, words=tuple(result), raw=raw)


def _per_word(row: Row, column: str, count: int) -> Sequence[float | None]:
    values = row.numbers(column)
    if column == "Confidence":
        if not all(0 <= value <= 1.01 for value in values):
            raise row.error("a Confidence must lie between 0 and 1. Rescale the column, or rename it.")
        if len(values) == 1:  # one for the whole answer
            return values * count
    if values and len(values) != count:
        raise row.error(f"RecResult has {count} words, but {column} has {len(values)} numbers. Give one a word.")
    return values or [None] * count


def _hypothesis(row: Row, spelling: Spelling) -> Hypothesis:
    written = answer_text(row, "RecResult")
    if row["Confidence"] or row["Starts"]:
        tokens = written.split()
        details = [_per_word(row, column, len(tokens)) for column in ("Starts", "Ends", "Confidence")]
        timed = respelt(list(map(Word, tokens, *details)), spelling)
        text, words = timed.text, timed.words
    else:
        text, words = spelling(written), ()
    costs = row.number("AcousticCost"), row.number("LmCost"), row.number("Cost")
    raw = row.raw("RecResult")
    return Hypothesis(text, *costs, words, None if raw == text else raw, ctc_cost=row.number("CtcCost"))


def _rows_of_each_id(sheet: Sheet) -> dict[str, list[Row]]:
    """With a Rank column an id may have several rows."""
    sheet.require("RecResult")
    return sheet.grouped(ranked=sheet.has("Rank"))


def _by_rank(rows: list[Row]) -> list[Row]:
    if len(rows) == 1:
        return rows
    ranked = {row.number("Rank") or 0: row for row in rows}
    if len(ranked) < len(rows):
        raise rows[-1].error("two rows of this Id have the same Rank. Number them 1, 2, 3.")
    return [ranked[rank] for rank in sorted(ranked)]


def sheet_hypotheses(
    sheet: Sheet, spelling: Spelling = normalise, on_problem: OnProblem = stop
) -> Iterator[tuple[Row, NBest]]:
    """Each id's first row, and its hypotheses."""
    for rows in _rows_of_each_id(sheet).values():
        try:
            yield rows[0], tuple([_hypothesis(row, spelling) for row in _by_rank(rows)])
        except InputError as problem:
            on_problem(problem)


def sheet_texts(sheet: Sheet, spelling: Spelling = normalise) -> dict[str, tuple[str, ...]]:
    """Only the texts of each id's hypotheses, which are read in a fraction of the time."""
    return {
        name: tuple([spelling(transcript_text(row, "RecResult")) for row in _by_rank(rows)])
        for name, rows in _rows_of_each_id(sheet).items()
    }


def _figures(values: Sequence[float | None], decimals: int) -> str:
    return "" if None in values else " ".join(f"{value:.{decimals}f}" for value in values)


def write_nbest(path: Path, results: Iterable[tuple[str, NBest]]) -> None:
    """Write a row for each hypothesis, as the results come."""
    rows = (
        (
            name,
            rank,
            hypothesis.text,
            *(_figures([cost], 4) for cost in (hypothesis.acoustic_cost, hypothesis.lm_cost, hypothesis.cost)),
            _figures([word.confidence for word in hypothesis.words], 3),
            _figures([word.start for word in hypothesis.words], 2),
            _figures([word.end for word in hypothesis.words], 2),
            _figures([hypothesis.ctc_cost], 4),
        )
        for name, nbest in results
        for rank, hypothesis in enumerate(nbest, 1)
    )
    write_sheet(path, _COLUMNS, rows)
