"""The threads that judge. Typed, short and long answers queue apart, so that a slow one holds up no others."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from callasr.audio import SAMPLE_RATE, Samples, read_audio
from callasr.records import Verdict
from callasr.server.courses import Courses
from callasr.server.submission import Submission

MAX_SECONDS = 60
_LONG_SECONDS = 15
_LIGHT_THREADS = 4

Result = TypeVar("Result")


async def _on(threads: ThreadPoolExecutor, work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(threads.submit(work))


class Lanes:
    def __init__(self, courses: Courses) -> None:
        decoders = courses.decoders
        self._courses = courses
        self._light = ThreadPoolExecutor(_LIGHT_THREADS)
        self._short = ThreadPoolExecutor(decoders + 1)  # one more, since judging needs no decoder
        self._long = ThreadPoolExecutor(max(decoders - 1, 1))  # they leave a decoder for the short ones

    async def assess(self, submission: Submission) -> Verdict:
        samples, lane = None, self._light
        if submission.audio is not None:
            samples = await _on(self._light, partial(read_audio, submission.audio, max_seconds=MAX_SECONDS))
            lane = self._long if len(samples) > _LONG_SECONDS * SAMPLE_RATE else self._short
        return await _on(lane, partial(self._judge, submission, samples))

    def _judge(self, submission: Submission, samples: Samples | None) -> Verdict:
        if submission.course:
            assessor = self._courses.named(submission.course).assessor
        elif submission.responses:
            assessor = self._courses.assessors[0]
        else:
            assessor = self._courses.assessor_for(submission.prompt)
        given = submission.model_dump(include={"text", "responses", "mistakes", "strictness"})
        return assessor.assess(submission.prompt, samples, **given)
