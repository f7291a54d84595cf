"""Verdicts as a teacher reads them: by learner, by prompt, by mistake, and the doubtful ones first."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from callasr.formats.corrections import judge_accepted
from callasr.pronunciation.sounds import SOUNDS, Sound, weakest_phone, weakest_sounds, words_to_practise
from callasr.records import Feedback, Verdict

_KINDS = {"meaning": "wrong meaning", "language": "wrong English", "unclear": "not clear enough", "": "other"}
_EXAMPLE_WORDS = 3


@dataclass(frozen=True)
class WeakSound:
    sound: Sound
    score: float  # the mean, from 0 to 2
    times: int
    words: list[str]  # in which it was weakest


@dataclass(frozen=True)
class Group:
    """The answers of one learner, or to one prompt."""

    name: str
    verdicts: list[Verdict]

    @property
    def answers(self) -> int:
        return len(self.verdicts)

    @property
    def accepted(self) -> int:
        return sum(verdict.accept for verdict in self.verdicts)

    @property
    def share(self) -> float:
        return self.accepted / self.answers

    @property
    def mistake(self) -> str:
        """The commonest."""
        mistakes = Counter(mistake for verdict in self.verdicts for mistake in _mistakes_in(verdict))
        return max(mistakes, key=mistakes.__getitem__, default="")


@dataclass(frozen=True)
class Mistake:
    name: str
    count: int
    example: Verdict


def _mistakes_in(verdict: Verdict) -> list[str]:
    feedback = verdict.feedback
    if verdict.accept or feedback is None:
        return []
    if feedback.kind == "meaning" and len(feedback.differences) > 2:  # its words' errors would only be noise
        return [_KINDS["meaning"]]
    return list(dict.fromkeys(each.error_type for each in feedback.differences)) or [
        _KINDS.get(feedback.kind, feedback.kind)
    ]


def commonest_mistakes(verdicts: Iterable[Verdict]) -> list[Mistake]:
    found = defaultdict(list)
    for verdict in verdicts:
        for name in _mistakes_in(verdict):
            found[name].append(verdict)
    mistakes = [Mistake(name, len(group), _typical(group)) for name, group in found.items()]
    return sorted(mistakes, key=lambda mistake: -mistake.count)


def _typical(verdicts: Sequence[Verdict]) -> Verdict:
    """Of those with the fewest mistakes, the one that was said most often."""
    times = Counter(verdict.selected.text for verdict in verdicts)
    return min(verdicts, key=lambda verdict: (len(_mistakes_in(verdict)), -times[verdict.selected.text]))


def _grouped(verdicts: Iterable[Verdict], name_of: Callable[[Verdict], str | None]) -> list[Group]:
    members = defaultdict(list)
    for verdict in verdicts:
        if name := name_of(verdict):
            members[name].append(verdict)
    groups = [Group(name, group) for name, group in members.items()]
    return sorted(groups, key=lambda group: (group.share, -group.answers, group.name))


def by_learner(verdicts: Iterable[Verdict]) -> list[Group]:
    return _grouped(verdicts, lambda verdict: verdict.answer.speaker)


def by_prompt(verdicts: Sequence[Verdict]) -> list[Group]:
    """Exercises that share a prompt are told apart by their ids."""
    exercises = {(verdict.answer.prompt, _exercise_id(verdict)) for verdict in verdicts}
    sharing = Counter(prompt for prompt, _ in exercises)

    def name_of(verdict: Verdict) -> str:
        prompt, name = verdict.answer.prompt, _exercise_id(verdict)
        return f"{prompt} ({name})" if name and sharing[prompt] > 1 else prompt

    return _grouped(verdicts, name_of)


def _exercise_id(verdict: Verdict) -> str | None:
    return verdict.answer.exercise.id if verdict.answer.exercise else None


def weak_sounds(verdicts: Iterable[Verdict], most: int = 3) -> list[WeakSound]:
    recordings = [scores for verdict in verdicts if (scores := verdict.pronunciation)]
    words = [word for scores in recordings for word in scores.words]
    found = []
    for name, score, times in weakest_sounds(recordings, most):
        heard = sorted((phone.score, word.text) for word in words for phone in word.phones if phone.phone == name)
        examples = list(dict.fromkeys(text for each, text in heard if each <= score))[:_EXAMPLE_WORDS]
        if name in SOUNDS:  # another system's sheet may have other phones
            found.append(WeakSound(SOUNDS[name], score, times, examples))
    return found


def to_practise(verdict: Verdict) -> list[tuple[str, Sound]]:
    """The weakest words with their sounds, but for those that the teacher says were misheard."""
    said = (verdict.feedback.heard if verdict.feedback else verdict.selected.text).split()
    words = words_to_practise(verdict.pronunciation) if verdict.pronunciation else []
    phones = [(word.text, weakest_phone(word).phone) for word in words if word.phones and word.text in said]
    return [(word, SOUNDS[phone]) for word, phone in phones if phone in SOUNDS]


def doubt(verdict: Verdict) -> float:
    """The judge's own estimate that its verdict is wrong."""
    return 1 - verdict.probability if judge_accepted(verdict) else verdict.probability


def marked(verdict: Verdict, side: str) -> list[tuple[str, bool]]:
    """The words that were "heard" or "expected", with capitals, and whether each is part of a difference."""
    feedback = verdict.feedback or Feedback("", "", verdict.selected.text, "")
    spans = [getattr(difference, f"{side}_span") for difference in feedback.differences]
    text = re.sub(r"\A.|\bi\b", lambda match: match[0].upper(), getattr(feedback, side))
    return [(word, any(start <= index < end for start, end in spans)) for index, word in enumerate(text.split())]
