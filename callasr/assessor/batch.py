"""Judging many answers at once, spread over jobs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from callasr.assessor.live import AnyPath, open_judge
from callasr.assessor.prompts import PromptGuesser
from callasr.assessor.submissions import Submissions
from callasr.course import Course
from callasr.errors import InputError
from callasr.jobs import Jobs, PerWorker, open_jobs, parcels
from callasr.judge.base import Judge
from callasr.judge.transcripts import with_transcripts
from callasr.progress import log, track
from callasr.records import Answer, Feedback, Verdict

UNREADABLE = "unreadable"  # the kind of feedback for a recording that could not be judged
_GUESSED = "The prompt was guessed from these words."
_NBEST = 10
_ANSWERS_PER_JOB = 1000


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
) -> list[Verdict]:
    """One verdict for each answer, in order. That of an unreadable recording is a reject of the kind UNREADABLE.

    `transcripts` are further recognisers' outputs for the same ids, and `encoding` is theirs.
    """
    others = list(map(Path, transcripts))
    for path in others:
        if not path.exists():
            raise InputError("there is no such file or folder. Check --transcripts.", path)
    loaded = open_judge(judge, submissions.course)
    loaded.judge([], strictness)  # a damaged judge or an unknown strictness shows before the decoding
    with open_jobs(nj, scheduler) as jobs:
        heard, verdicts = _decode(submissions, model, jobs) if submissions.recordings else (submissions.answers, {})
        answers = with_transcripts(_with_guessed_prompts(heard, submissions.course), others, encoding)
        if isinstance(judge, Judge) or jobs.submit is None or len(answers) <= _ANSWERS_PER_JOB:
            judged = loaded.judge(answers, strictness)
        else:
            judged = _judge_in_jobs(answers, judge, submissions.course, strictness, jobs)
    for answer, verdict in zip(heard, judged, strict=True):
        verdicts[answer.id] = verdict if answer.prompt else _noting_the_guess(verdict)
    return [verdicts[answer.id] for answer in submissions.answers]


def _decode(submissions: Submissions, model: AnyPath | None, jobs: Jobs) -> tuple[list[Answer], dict[str, Verdict]]:
    """The answers with their hypotheses, and the verdicts of those that could not be read."""
    from callasr.asr.decode.batch import recognize_all

    utterances = [submissions.recordings[answer.id] for answer in submissions.answers]
    results = track(recognize_all(utterances, model, submissions.course, _NBEST, jobs), "Decoding", len(utterances))
    heard, unreadable = [], {}
    for answer, result in zip(submissions.answers, results, strict=True):
        if result.nbest is not None:
            heard.append(replace(answer, nbest=result.nbest))
            continue
        log.error(f"callasr: {result.error}")
        cause = str(result.error).removeprefix(f"{result.utterance.audio}: ")  # a report is shared, its paths are not
        feedback = Feedback(UNREADABLE, f"Not judged: {cause}", "", "")
        unreadable[answer.id] = Verdict(answer, False, 0.0, answer.nbest[0], feedback)
    return heard, unreadable


def _with_guessed_prompts(answers: list[Answer], course: Course) -> list[Answer]:
    if not (unknown := sum(not answer.prompt for answer in answers)):
        return answers
    log.warning(
        f"No prompt is given for {unknown} of the recordings, so each is judged against the prompt that fits its words "
        "best, and an answer to the wrong prompt can pass. To prevent that, give --prompt, name the files or their "
        "folders after the prompts, or list them in a sheet with Id, Prompt and Wavfile."
    )
    guesser = PromptGuesser(course)
    return [replace(answer, prompt=answer.prompt or guesser.guess(answer.nbest[0].text)) for answer in answers]


def _noting_the_guess(verdict: Verdict) -> Verdict:
    feedback = verdict.feedback or Feedback("", "", verdict.selected.text, "")
    if feedback.kind == "no speech":  # no words, so nothing to guess from
        feedback = Feedback(feedback.kind, "No speech was heard.", "", "")
        return replace(verdict, answer=replace(verdict.answer, prompt=""), feedback=feedback)
    return replace(verdict, feedback=replace(feedback, message=f"{_GUESSED} {feedback.message}".strip()))


def _judge_in_jobs(
    answers: list[Answer], folder: AnyPath | None, course: Course, strictness: str, jobs: Jobs
) -> list[Verdict]:
    judge = PerWorker(partial(open_judge, folder, course))
    parts = parcels(answers, _ANSWERS_PER_JOB)
    results = jobs.map(lambda parcel: judge().judge(parcel, strictness), parts)
    return [verdict for verdicts in track(results, "Judging", len(parts)) for verdict in verdicts]
