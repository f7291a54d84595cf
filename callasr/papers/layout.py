"""Markdown for results."""

from collections.abc import Iterable, Sequence

from callasr.metrics.task import Scores

NOTHING = "–"


def grid(header: Sequence[str], rows: Iterable[Sequence[object]], figures_right: bool = False) -> str:
    lines = [header, ["---", *["---:" if figures_right else "---"] * (len(header) - 1)], *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return f"### {title}\n\n{grid(header, rows)}"


def d_cell(scores: Scores) -> str:
    """D and its interval, marked if IRej is below the task's floor."""
    low, high = scores.intervals["D"]
    return f"{scores['D']:.3f} ({low:.1f}–{high:.1f})" + (" †" if scores.below_floor else "")


def figure(value: float | None) -> str:
    return NOTHING if value is None else f"{value:.3f}"
