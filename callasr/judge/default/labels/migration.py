"""Reading what a stored judge of version 1 learned from its labels."""

from collections import defaultdict
from typing import Any

import numpy as np

from callasr.judge.default.labels.thresholds import WITHOUT_LABELS
from callasr.judge.default.reading.plain import spelt_out
from callasr.text.word_classes import carries_meaning


def from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Its course.json came from the course alone, and is no longer needed."""
    labels = {
        "weights": stored["weights"],
        "rulings": _rulings(stored["rulings"], stored["weights"]),
        "settles_heard_text": stored["thresholds"] == WITHOUT_LABELS,
    }
    opinion = stored.get("second opinion")
    return {
        "settings": {},
        "thresholds": stored["thresholds"],
        "labels": labels,
        "second opinion": opinion and {"precedents": opinion["precedents"], **_trees(opinion["trees"])},
    }


def _rulings(old: dict[str, bool], weights: dict[str, float]) -> dict[str, bool]:
    """Version 1 ruled on rewritten texts. The learners' own wording is in the cues that remember each answer."""
    wordings = defaultdict(list)
    for cue, weight in weights.items():
        if cue.startswith("answer "):
            prompt, _, text = cue.removeprefix("answer ").rpartition("\t")
            wordings[prompt, _content(text), weight > 0].append(spelt_out(text)[0])
    rulings = {}
    for key, right in old.items():
        prompt, _, text = key.rpartition("\t")
        own = wordings[prompt, _content(text), right]
        # Several wordings with the same content cannot be told apart, so only the weights speak for them.
        for wording in {text, *own[: len(own) == 1]} if right else own[: len(own) == 1]:
            rulings[f"{prompt}\t{wording}"] = right
    return rulings


def _content(text: str) -> tuple[str, ...]:
    return tuple(word for word in spelt_out(text)[0].split() if carries_meaning(word) and word != "got")


def _trees(stored: dict[str, Any]) -> dict[str, Any]:
    """A node was [column, limit, node if below, node if not], and a leaf had its value as its limit."""
    nodes = np.array(stored["nodes"])
    limits = nodes[:, 1].astype(np.float32)
    trees = {
        "roots": stored["roots"],
        "children": nodes[:, 2:].astype(int).tolist(),
        "columns": nodes[:, 0].astype(int).tolist(),
        "limits": np.nextafter(limits, np.float32(-np.inf)).tolist(),  # a value at the limit now goes left
        "values": limits.tolist(),
    }
    return {"measures": stored["names"], "trees": trees}
