"""Finding and reading what a report shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from callasr.errors import InputError
from callasr.files import file_of
from callasr.formats.corrections import (
    SUFFIX,
    Correction,
    apply_corrections,
    corrections_file,
    gather_corrections,
    judge_accepted,
)
from callasr.formats.gold import with_gold
from callasr.formats.recognitions import is_decode_output, read_recognitions
from callasr.formats.textfile import read_text
from callasr.formats.verdicts import read_recordings, read_verdicts
from callasr.metrics.wer import WordErrors, score_files
from callasr.progress import log
from callasr.records import Utterance, Verdict


@dataclass
class ReportInputs:
    sheet: Path | None = None  # the main one
    verdicts: list[Verdict] = field(default_factory=list)  # its rows, with the teacher's corrections applied
    corrections: list[Correction] = field(default_factory=list)
    recordings: dict[str, Utterance] = field(default_factory=dict)
    labelled: dict[str, list[Verdict]] = field(default_factory=dict)  # by sheet, the main one first
    word_errors: dict[str, WordErrors] = field(default_factory=dict)  # by recogniser
    transcripts: dict[str, str] = field(default_factory=dict)  # of a decode folder that has no reference
    results: str = ""  # a recipe's RESULTS.md
    files: list[Path] = field(default_factory=list)  # all that was read


def read_sources(
    path: Path,
    gold: Path | None = None,
    reference: Path | None = None,
    audio_dir: Path | None = None,
    encoding: str | None = None,
    exports: Sequence[Path] = (),
) -> ReportInputs:
    """Read a sheet of verdicts, a decode folder, or a recipe's folder, which may hold several of each."""
    sources = ReportInputs(files=[file for file in (path, gold, reference, *exports) if file])
    sheets = [path]
    if path.is_dir():
        sheets = [*path.glob("verdicts.tsv"), *sorted([*path.glob("verdicts?*.tsv"), *path.glob("verdicts/*.tsv")])]
        sheets = [sheet for sheet in sheets if SUFFIX.removesuffix(".tsv") not in sheet.name]
        _read_decodes(sources, path, reference, encoding)
        if (results := path / "RESULTS.md").is_file():
            sources.results = read_text(results)
        sources.files += [*sheets, results]
        if not (sheets or sources.word_errors or sources.transcripts or sources.results):
            message = "there is nothing to report here. Name a sheet from assess, or a folder from decode or a recipe."
            raise InputError(message, path)
    elif reference:
        sources.word_errors[path.stem] = score_files(reference, path, encoding=encoding)
    if gold and not sheets:
        raise InputError("there are no verdicts here to score. Leave out --gold, or give transcripts as --ref.", path)
    if exports and not sheets:
        raise InputError("there are no verdicts here to correct. Name a sheet from assess.", path)

    for sheet in sheets:
        verdicts = read_verdicts(sheet, encoding=encoding)
        labelled = [replace(verdict, accept=judge_accepted(verdict)) for verdict in verdicts if verdict.answer.label]
        if gold and (len(sheets) == 1 or not labelled):
            labelled = with_gold(verdicts, gold, encoding)
        if labelled:
            sources.labelled[sheet.stem] = labelled
        if sheet == sheets[0]:
            sources.sheet, sources.corrections = sheet, gather_corrections(sheet, exports, encoding=encoding)
            sources.recordings = read_recordings(sheet, audio_dir=audio_dir, encoding=encoding)
            sources.verdicts = apply_corrections(verdicts, sources.recordings, sources.corrections)
            sources.files += [corrections_file(sheet), *(file_of(Path(r.audio)) for r in sources.recordings.values())]
            if not sources.word_errors and any(verdict.answer.transcription is not None for verdict in verdicts):
                sources.word_errors[sheet.stem] = score_files(sheet, sheet, encoding=encoding)
    return sources


def _read_decodes(sources: ReportInputs, folder: Path, reference: Path | None, encoding: str | None) -> None:
    decodes = [folder] if is_decode_output(folder) else sorted(text.parent for text in folder.glob("decode/*/text"))
    test = reference or folder / "data" / "test"
    sources.files += [file for place in (*decodes, test) for file in place.glob("*") if file.suffix != ".html"]
    if decodes and not reference and not (test / "text").is_file():
        sources.transcripts = {name: nbest[0].text for name, nbest in read_recognitions(decodes[0]).items()}
        return
    for decode in decodes:
        try:
            sources.word_errors[decode.resolve().name] = score_files(test, decode, encoding=encoding)
        except InputError as error:
            if len(decodes) == 1:
                raise
            log.warning(f"Left out of the report: {error}")
