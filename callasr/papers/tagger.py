"""The grammar tagger's tables."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from sklearn.metrics import roc_auc_score

from callasr.formats.answers import read_answers
from callasr.judge.english.grammar import check
from callasr.judge.english.repair import repairs
from callasr.judge.english.train.examples import HELD_OUT, Example, read_examples
from callasr.papers.layout import NOTHING, grid
from callasr.progress import track


def _percent(outcomes: Sequence[bool]) -> str:
    return f"{100 * sum(outcomes) / len(outcomes):.1f}" if outcomes else NOTHING


def _detection(name: str, labelled: Sequence[tuple[str, bool]], weights: Path) -> list[object]:
    scores, labels = [check(text, weights).log_odds for text, _ in track(labelled, name)], [row[1] for row in labelled]
    right, wrong = ([s > 0 for s, label in zip(scores, labels, strict=True) if label == kind] for kind in (True, False))
    area = f"{roc_auc_score(labels, scores):.3f}" if right and wrong else NOTHING
    return [name, len(right), len(wrong), area, _percent(right), _percent(wrong)]


def _with_right_meaning(sheet: Path) -> list[tuple[str, bool]]:
    answers = read_answers(sheet, require=("RecResult", "language", "meaning"))
    return [(a.nbest[0].text, a.label.language) for a in answers if a.label and a.label.meaning]


def _repairing(name: str, spoilt: Sequence[Example], weights: Path) -> list[object]:
    found = [check(example.text, weights).log_odds <= 0 for example in spoilt]
    firsts = [[repair.text for repair in repairs(example.text, 1, weights)] for example in spoilt]
    restored = [first == [example.right] for first, example in zip(firsts, spoilt, strict=True)]
    return [name, len(spoilt), _percent(found), _percent([bool(first) for first in firsts]), _percent(restored)]


def tagger_results(weights: Path, examples: Path, sheets: Sequence[Path]) -> str:
    held_out = read_examples(examples / HELD_OUT)
    sets = [("Held-out sentences, spoilt by rule", [(example.text, not example.tags) for example in held_out])]
    sets += [(f"{sheet.parent.name}/{sheet.name}", _with_right_meaning(sheet)) for sheet in sheets]
    detection = [_detection(name, labelled, weights) for name, labelled in sets]
    spoilt, by_rule = [example for example in held_out if example.tags], defaultdict(list)
    for example in spoilt:
        by_rule[example.rule.replace("_", " ")].append(example)
    repairing = [_repairing(name, group, weights) for name, group in [("All", spoilt), *sorted(by_rule.items())]]
    return "\n".join(
        [
            "# The grammar tagger\n",
            "The tagger alone, in int8, passing a sentence at even odds.\n"
            "Of a sheet, only the answers whose meaning is right count.\n",
            grid(["Set", "Right", "Wrong", "AUC", "Right passed, %", "Wrong passed, %"], detection, True),
            "## Repairs\n",
            "The held-out spoilt sentences, by the rule of their first mistake.\n"
            'A repair that does not restore the sentence may still be right English, as with "a" for "the".\n',
            grid(["Mistake", "Sentences", "Found, %", "Repaired, %", "Restored, %"], repairing, True),
            "Written by `callasr evaluate-tagger`.\n",
        ]
    )
