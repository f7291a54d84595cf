"""Guessing a recording's exercise from its words, for users who ask for that."""

from dataclasses import replace

from rapidfuzz import fuzz, process

from callasr.course import Course
from callasr.records import Answer, Feedback, Verdict

_GUESSED = "The prompt was guessed from these words."


class PromptGuesser:
    """Finds the exercise with the listed answer, right or wrong, that is most like what was said."""

    def __init__(self, course: Course) -> None:
        # A sentence that is right for one prompt and a listed mistake for another goes to the former.
        pairs = [(text, exercise) for exercise in course for text in exercise.responses]
        pairs += [(text, exercise) for exercise in course for text in exercise.mistakes]
        self._texts, self._exercises = zip(*pairs, strict=True)

    def with_guess(self, answer: Answer) -> Answer:
        exercise = self._exercises[process.extractOne(answer.nbest[0].text, self._texts, scorer=fuzz.ratio)[2]]
        return replace(answer, prompt=exercise.prompt, exercise=exercise)


def noting_the_guess(verdict: Verdict) -> Verdict:
    feedback = verdict.feedback or Feedback("", "", verdict.selected.text, "")
    if feedback.kind == "no speech":  # no words, so nothing to guess from
        feedback = Feedback(feedback.kind, "No speech was heard.", "", "")
        return replace(verdict, answer=replace(verdict.answer, prompt="", exercise=None), feedback=feedback)
    return replace(verdict, feedback=replace(feedback, message=f"{_GUESSED} {feedback.message}".strip()))
