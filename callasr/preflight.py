"""Finds every problem of a course, sheet, folder or data dir before the costly work starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from callasr.assessor.prompts import prompts_from_names
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.answers import sheet_answers
from callasr.formats.datadir import is_data_dir
from callasr.formats.inputs import holds_text, is_sheet, read_utterances, sheet_utterances
from callasr.formats.lexicon import read_lexicon
from callasr.formats.sheet import read_sheet
from callasr.phonetics.phones import Pronunciation, PronunciationTable
from callasr.progress import track
from callasr.records import Utterance


class Preflight:
    """Check the course first: its prompts are those that later inputs must use."""

    def __init__(
        self, audio_dir: Path | None = None, encoding: str | None = None, allow_commands: bool = False
    ) -> None:
        self._audio_dir, self._encoding, self._allow_commands = audio_dir, encoding, allow_commands
        self._course: Course | None = None
        self._words: set[str] = set()
        self._given: PronunciationTable = {}
        self.problems: dict[str, None] = {}  # an ordered set
        self.summaries: list[str] = []

    def _report(self, problem: InputError) -> None:
        self.problems[str(problem)] = None

    @contextmanager
    def _carrying_on(self) -> Iterator[None]:
        try:
            yield
        except InputError as problem:
            self._report(problem)

    def check_course(self, path: Path) -> None:
        with self._carrying_on():
            course = Course.load(path, encoding=self._encoding, on_problem=self._report)
            self._course = course if len(course) else None
            self._words |= course.vocabulary
            self._given |= course.pronunciations
            responses = sum(len(exercise.responses) for exercise in course)
            self.summaries.append(f"{path}: {counted(len(course), 'prompt')}, {counted(responses, 'response')}")

    def check_lexicon(self, path: Path) -> None:
        with self._carrying_on():
            lexicon = read_lexicon(path, encoding=self._encoding, on_problem=self._report)
            self._given |= lexicon
            self.summaries.append(f"{path}: {counted(len(lexicon), 'word')}")

    def check_input(self, path: Path) -> None:
        with self._carrying_on():
            if is_sheet(path):
                self._check_sheet(path)
                return
            utterances = read_utterances(
                path, encoding=self._encoding, allow_commands=self._allow_commands, on_problem=self._report
            )
            for utterance in utterances:
                if utterance.prompt:
                    self._check_prompt(utterance.prompt, f"{path / 'utt2prompt'}, id {utterance.id}")
            self._check_recordings(path, [(utterance, None) for utterance in utterances])
            if self._course and len(self._course) > 1:
                named = utterances if is_data_dir(path) else prompts_from_names(utterances, self._course)
                if unnamed := [utterance.id for utterance in named if not utterance.prompt]:
                    how_many = counted(len(unnamed), "recording")
                    self.summaries.append(f"{path}: the prompt would be guessed for {how_many}, such as {unnamed[0]}")

    def _check_sheet(self, path: Path) -> None:
        sheet = read_sheet(path, encoding=self._encoding, on_problem=self._report)
        answers = sheet_answers(sheet, self._report)
        if not sheet.rows:
            raise InputError("there are no rows below the header. Add some.", path, sheet.header_line)
        if self._course:
            with self._carrying_on():
                sheet.require("Prompt")
                for row in sheet.rows:
                    self._check_prompt(row["Prompt"], row.origin)
        if holds_text(sheet):
            labelled = sum(answer.label is not None for answer in answers)
            self.summaries.append(f"{path}: {counted(len(answers), 'answer')} as text, {labelled:,} with labels")
        else:
            rows = sheet.by_id()
            utterances = sheet_utterances(sheet, self._audio_dir, self._report)
            self._check_recordings(path, [(utterance, rows[utterance.id].origin) for utterance in utterances])

    def _check_prompt(self, prompt: str, origin: str) -> None:
        if self._course:
            with self._carrying_on():
                self._course.find(prompt, origin)

    def _check_recordings(self, path: Path, listed: list[tuple[Utterance, str | None]]) -> None:
        from callasr.audio import SAMPLE_RATE, read_utterance

        lengths, silent = [], 0
        for utterance, origin in track(listed, "Reading recordings"):
            self._words.update((utterance.text or "").split())
            try:
                samples = read_utterance(utterance)
            except InputError as problem:
                self._report(InputError(str(problem), origin or (None if utterance.end is None else utterance.id)))
            else:
                lengths.append(len(samples) / SAMPLE_RATE)
                silent += not samples.any()
        summary = f"{path}: {counted(len(lengths), 'readable recording')}, {sum(lengths) / 60:.1f} minutes"
        self.summaries.append(summary + (f", {silent:,} without any signal" if silent else ""))

    def guessed_pronunciations(self) -> dict[str, Pronunciation]:
        """For the words of the course and of recordings' transcripts that neither CMUdict nor the user has given."""
        from callasr.asr.language.lexicon import guessed_pronunciations

        return guessed_pronunciations(self._words - self._given.keys())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
