"""Verdicts as a teacher reads them: by learner, by prompt, by mistake, and the doubtful ones first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from callasr.formats.sheet import as_text
from callasr.records import Verdict


@dataclass(frozen=True)
class Group:
    """The answers of one learner, or to one prompt."""

    name: str
    answers: int
    accepted: int
    mistake: str  # the commonest

    @property
    def share(self) -> float:
        return self.accepted / self.answers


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
        return ["wrong meaning"]
    return list(dict.fromkeys(each.error_type for each in feedback.differences)) or [feedback.kind or "other"]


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
    groups = []
    for name, group in members.items():
        mistakes = Counter(mistake for verdict in group for mistake in _mistakes_in(verdict))
        commonest = max(mistakes, key=mistakes.__getitem__, default="")
        groups.append(Group(name, len(group), sum(verdict.accept for verdict in group), commonest))
    return sorted(groups, key=lambda group: (group.share, -group.answers, group.name))


def by_learner(verdicts: Iterable[Verdict]) -> list[Group]:
    return _grouped(verdicts, lambda verdict: verdict.answer.speaker)


def by_prompt(verdicts: Iterable[Verdict]) -> list[Group]:
    return _grouped(verdicts, lambda verdict: verdict.answer.prompt)


def doubt(verdict: Verdict) -> float:
    """The judge's own estimate that its verdict is wrong."""
    return 1 - verdict.probability if verdict.accept else verdict.probability


def marked(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[str, bool]]:
    """Each word, and whether it lies in one of the spans."""
    spans = list(spans)
    return [(word, any(start <= index < end for start, end in spans)) for index, word in enumerate(text.split())]


def correction_cells(verdict: Verdict) -> list[str]:
    """Id, Prompt, RecResult and Speaker, for the sheet that the page exports."""
    answer = verdict.answer
    cells = answer.id, answer.prompt, verdict.selected.text, answer.speaker or ""
    return list(map(as_text, cells))
