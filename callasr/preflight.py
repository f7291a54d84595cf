"""Finds every problem of a course, sheet, folder or data dir before the costly work starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from callasr.assessor.prompts import ExerciseFinder, no_prompt, read_prompted
from callasr.assessor.submissions import sheet_submissions
from callasr.course import Course
from callasr.errors import InputError
from callasr.formats.inputs import is_sheet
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

    def check_course(self, path: Path) -> Course | None:
        with self._carrying_on():
            course = Course.load(path, encoding=self._encoding, on_problem=self._report)
            self._course = course if len(course) else None
            self._words |= course.vocabulary
            self._given |= course.pronunciations
            responses = sum(len(exercise.responses) for exercise in course)
            self.summaries.append(f"{path}: {counted(len(course), 'prompt')}, {counted(responses, 'response')}")
            return course
        return None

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
            utterances = read_prompted(
                path,
                self._course,
                encoding=self._encoding,
                allow_commands=self._allow_commands,
                on_problem=self._report,
            )
            self._check_recordings(path, [(utterance, None) for utterance in utterances])
            if self._course and (unnamed := [utterance.id for utterance in utterances if not utterance.prompt]):
                raise InputError(str(no_prompt(unnamed)), path)

    def _check_sheet(self, path: Path) -> None:
        in_rows: list[InputError] = []  # held back, since a wrong header makes every row look wrong
        sheet = read_sheet(path, encoding=self._encoding, on_problem=in_rows.append)
        finder = ExerciseFinder(self._course, on_problem=in_rows.append) if self._course else None
        answers, utterances = sheet_submissions(sheet, finder, self._audio_dir, in_rows.append)
        if not (sheet.rows or in_rows):
            raise InputError("there are no rows below the header. Add some.", path, sheet.header_line)
        for problem in in_rows:
            self._report(problem)
        recorded = {utterance.id for utterance in utterances}
        if sheet.has("RecResult") and (written := [answer for answer in answers if answer.id not in recorded]):
            labelled = sum(answer.label is not None for answer in written)
            self.summaries.append(f"{path}: {counted(len(written), 'answer')} as text, {labelled:,} with labels")
        if utterances:
            rows = sheet.first_rows()
            self._check_recordings(path, [(utterance, rows[utterance.id].origin) for utterance in utterances])

    def _check_recordings(self, path: Path, listed: list[tuple[Utterance, str | None]]) -> None:
        from callasr.audio import SAMPLE_RATE, stream_utterance

        lengths, silent = [], 0
        for utterance, origin in track(listed, "Reading recordings"):
            self._words.update((utterance.text or "").split())
            try:
                blocks = [(len(block), block.any()) for block in stream_utterance(utterance)]
            except InputError as problem:
                self._report(InputError(str(problem), origin or (None if utterance.end is None else utterance.id)))
            else:
                lengths.append(sum(length for length, _ in blocks) / SAMPLE_RATE)
                silent += not any(signal for _, signal in blocks)
        summary = f"{path}: {counted(len(lengths), 'readable recording')}, {sum(lengths) / 60:.1f} minutes"
        self.summaries.append(summary + (f", {silent:,} without any signal" if silent else ""))

    def guessed_pronunciations(self) -> dict[str, Pronunciation]:
        """For the words of the course and of recordings' transcripts that neither CMUdict nor the user has given."""
        from callasr.asr.language.lexicon import guessed_pronunciations

        return guessed_pronunciations(self._words - self._given.keys())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
