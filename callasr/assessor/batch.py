"""Judging many answers at once, spread over jobs."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING

from callasr.assessor.guessing import PromptGuesser, noting_the_guess
from callasr.assessor.live import AnyPath, open_judge
from callasr.assessor.prompts import no_prompt
from callasr.assessor.submissions import Submissions
from callasr.errors import AudioError, InputError
from callasr.files import folder_digests
from callasr.formats.nbest import MAX_ANSWER_CHARACTERS
from callasr.jobs import Jobs, PerWorker, lazy_parcels, open_jobs
from callasr.jobs.journal import Journal, resumable_map
from callasr.judge.base import Judge
from callasr.judge.transcripts import with_transcripts
from callasr.progress import log, track
from callasr.records import Answer, Feedback, Verdict

if TYPE_CHECKING:
    from callasr.asr.decode.batch import Decoded

UNREADABLE = "unreadable"  # the kind of feedback for a recording that could not be judged
_NBEST = 10
_WRITTEN_AT_ONCE = 250
_SPOKEN_AT_ONCE = 8  # judged while decoding goes on, so that a run that is stopped has little left to judge
_FEWEST_FOR_WORKERS = 1000  # answers, below which it does not pay to load a judge in each worker
_NO_ANSWER = Answer("", "", ())


def is_unreadable(verdict: Verdict) -> bool:
    return verdict.feedback is not None and verdict.feedback.kind == UNREADABLE


def assess_all(
    submissions: Submissions,
    *,
    model: AnyPath | None = None,
    judge: Judge | AnyPath | None = None,
    strictness: str = "balanced",
    transcripts: Sequence[AnyPath] = (),
    encoding: str | None = None,
    nj: int = 1,
    scheduler: str | None = None,
    fast: bool = False,
    guess_prompts: bool = False,
    journal: Journal | None = None,
) -> list[Verdict]:
    """One verdict for each answer, in order. That of an unreadable recording is a reject of the kind UNREADABLE.

    `transcripts` are further recognisers' outputs for the same ids, and `encoding` is theirs. With a journal from
    `callasr.jobs.journal.open_journal`, a run that was stopped goes on where it was.
    """
    unprompted = [answer.id for answer in submissions.answers if not answer.prompt]
    if unprompted and not guess_prompts:
        raise no_prompt(unprompted)
    for path in map(Path, transcripts):
        if not path.exists():
            raise InputError("there is no such file or folder. Check --transcripts.", path)
    answers = with_transcripts(submissions.answers, map(Path, transcripts), encoding)
    loaded = open_judge(judge, submissions.course)
    loaded.judge([], strictness)  # a damaged judge or an unknown strictness shows before the decoding
    verdicts: dict[str, Verdict] = {}
    with open_jobs(nj, scheduler) as jobs:
        heard: Iterable[Answer] = answers
        if submissions.recordings:
            from callasr.asr.decode.batch import recognize_all

            utterances = [
                submissions.recordings[answer.id] for answer in answers if answer.id in submissions.recordings
            ]
            results = recognize_all(utterances, model, submissions.course, _NBEST, jobs, fast=fast, journal=journal)
            heard = _heard(answers, submissions.recordings, results, verdicts)
        if unprompted:
            guesser = PromptGuesser(submissions.course)
            heard = (answer if answer.prompt else guesser.with_guess(answer) for answer in heard)
        judged = _judged(heard, submissions, loaded, judge, strictness, jobs, journal)
        for verdict in track(judged, "Assessing", len(answers)):
            verdicts[verdict.answer.id] = verdict
    for name in unprompted:
        if not is_unreadable(verdicts[name]):
            verdicts[name] = noting_the_guess(verdicts[name])
    return [verdicts[answer.id] for answer in answers]


def _heard(
    answers: Sequence[Answer], recorded: Container[str], results: Iterator["Decoded"], unreadable: dict[str, Verdict]
) -> Iterator[Answer]:
    """The answers that can be judged, each with its hypotheses. The others' verdicts go to `unreadable`."""
    for answer in answers:
        if answer.id not in recorded:
            yield answer
            continue
        result = next(results)
        if result.nbest is not None and len(result.nbest[0].text) > MAX_ANSWER_CHARACTERS:
            too_long = f"its words fill more than {MAX_ANSWER_CHARACTERS:,} characters. Split it into answers."
            result = replace(result, nbest=None, error=AudioError(too_long, result.utterance.audio))
        if result.nbest is not None:
            # Where another recogniser's file lacks the id, ours stands in.
            others = tuple(result.nbest if other is answer.nbest else other for other in answer.others)
            yield replace(answer, nbest=result.nbest, others=others)
        else:
            log.error(f"callasr: {result.error}")
            cause = str(result.error).removeprefix(f"{result.utterance.audio}: ")  # a shared report shows no paths
            feedback = Feedback(UNREADABLE, f"Not judged: {cause}", "", "")
            unreadable[answer.id] = Verdict(answer, False, 0.0, answer.nbest[0], feedback)


def _judged(
    answers: Iterable[Answer],
    submissions: Submissions,
    loaded: Judge,
    given: Judge | AnyPath | None,
    strictness: str,
    jobs: Jobs,
    journal: Journal | None,
) -> Iterator[Verdict]:
    """The answers are judged in the same groups whatever the jobs, and whether or not the run was stopped."""
    course, size = submissions.course, _SPOKEN_AT_ONCE if submissions.recordings else _WRITTEN_AT_ONCE
    in_workers = jobs.submit and not isinstance(given, Judge) and len(submissions.answers) > _FEWEST_FOR_WORKERS
    judge = PerWorker(partial(open_judge, given, course)) if in_workers else lambda: loaded
    if isinstance(given, Judge) or len(submissions.answers) <= size:
        journal = None
    settings = journal and (course.digest, strictness, given and folder_digests(Path(str(given))))

    def work(group: Sequence[Answer]) -> list[Verdict]:
        return [replace(verdict, answer=_NO_ANSWER) for verdict in judge().judge(group, strictness)]

    def depends_on(group: Sequence[Answer]) -> object:
        return settings, [replace(answer, origin=None) for answer in group]

    groups, same_groups = tee(lazy_parcels(answers, size))
    results = resumable_map(work, groups, list[Verdict], jobs if in_workers else Jobs(1), journal, depends_on)
    for verdict, answer in zip(chain.from_iterable(results), chain.from_iterable(same_groups), strict=True):
        yield replace(verdict, answer=answer)
