"""Markdown for results."""

from collections.abc import Iterable, Sequence

from callasr.metrics.task import Scores

NOTHING = "–"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def d_cell(scores: Scores) -> str:
    """D and its interval, marked if IRej is below the task's floor."""
    low, high = scores.intervals["D"]
    return f"{scores['D']:.3f} ({low:.1f}–{high:.1f})" + (" †" if scores.below_floor else "")


def figure(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.3f}"
