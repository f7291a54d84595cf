"""The papers' own figures on the shared task's test sets."""

from collections.abc import Sequence

from callasr.records import Label

# IRej, CRej and D on the 2018 test set.
BIRZEIT = {
    "Baseline": (0.777, 0.145, 5.343),
    "System 1": (0.673, 0.111, 6.079),
    "System 2": (0.26, 0.02, 12.12),
    "System 3": (0.33, 0.02, 14.41),
}
# F1, D and IRej on the 2018 test set, by input and threshold.
LIULISHUO_2018 = {
    "text": {0.5: (0.791, 11.965, 0.399), 0.4: (0.766, 15.369, 0.328), 0.35: (0.755, 19.088, 0.305)},
    "1-best": {0.5: (0.816, 11.330, 0.453), 0.4: (0.787, 11.792, 0.393), 0.35: (0.772, 10.909, 0.364)},
    "2-best": {0.5: (0.803, 14.573, 0.401), 0.4: (0.764, 13.492, 0.342), 0.35: (0.753, 13.237, 0.318)},
}
# IRej and CRej on the 2017 test set, from the counts in its authors' logs.
_LIULISHUO_2017 = {
    "Liulishuo, text, 0.5": (163 / 399, 62 / 716),
    "Liulishuo, text, 0.35": (129 / 437, 31 / 716),
    "Liulishuo, own recogniser, 0.5": (151 / 409, 27 / 716),
    "Liulishuo, own recogniser, 0.35": (127 / 437, 15 / 716),
    "Liulishuo, own recogniser, 2-best, 0.35": (116 / 443, 9 / 716),
}
_RIGHT_AND_WRONG_2017, _RIGHT_AND_WRONG_2018 = (716, 279), (750, 250)


def published_systems(labels: Sequence[Label]) -> dict[str, tuple[float, float]]:
    """IRej and CRej of published systems, if these are the labels of the 2017 or the 2018 test set."""
    right = sum(label.language for label in labels)
    by_set = {_RIGHT_AND_WRONG_2017: _LIULISHUO_2017, _RIGHT_AND_WRONG_2018: _systems_of_2018()}
    return by_set.get((right, len(labels) - right), {})


def _systems_of_2018() -> dict[str, tuple[float, float]]:
    """CRej comes from D, which the papers give to more digits."""
    systems = {
        "Task baseline" if name == "Baseline" else f"Birzeit, {name.lower()}": (irej, irej / d)
        for name, (irej, _, d) in BIRZEIT.items()
    }
    for threshold, (_, d, irej) in LIULISHUO_2018["text"].items():
        systems[f"Liulishuo, text, {threshold}"] = irej, irej / d
    return systems
