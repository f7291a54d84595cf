"""Score verdicts against people's labels, with the shared task's measures.

Intervals are 95% bootstrap intervals, over speakers if the gold sheet names ten or more, else over answers.
"""

import argparse
import json
import math
from pathlib import Path
from typing import TYPE_CHECKING

from callasr.cli._garbage import without_garbage_collection
from callasr.cli._options import add_encoding_option
from callasr.progress import log

if TYPE_CHECKING:
    from callasr.metrics.bootstrap import Paired
    from callasr.metrics.task import Scores

_MEANINGS = {
    "CA": "right answers accepted",
    "FR": "right answers rejected",
    "CR": "wrong answers rejected",
    "PFA": "faulty language accepted",
    "GFA": "wrong meaning accepted",
    "IRej": "CR / (CR + PFA + 3 GFA)",
    "CRej": "FR / (FR + CA)",
    "D": "IRej / CRej",
    "DA": "(1 - CRej) / (1 - IRej)",
    "Dfull": "geometric mean of D and DA",
    "F1": "macro average over accept and reject",
    "AUC": "of the Probability column",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "verdicts", type=Path, metavar="VERDICTS", help="a sheet with Id, Accept and perhaps Probability"
    )
    parser.add_argument(
        "--gold", type=Path, required=True, metavar="SHEET", help="a sheet with Id, language and meaning"
    )
    parser.add_argument(
        "--against", type=Path, metavar="OTHER", help="another judge's verdicts: test each measure minus this one's"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, in which a ratio that is not finite is null")
    add_encoding_option(parser)


@without_garbage_collection()
def run(args: argparse.Namespace) -> None:
    from callasr.formats.gold import with_gold
    from callasr.formats.verdicts import read_verdicts
    from callasr.metrics.task import IREJ_FLOOR, compare_verdicts, score_verdicts, score_with_intervals

    verdicts = with_gold(read_verdicts(args.verdicts, encoding=args.encoding), args.gold, args.encoding)
    scores = score_with_intervals(verdicts)
    document, table = _as_json(scores), _as_table(scores)
    if args.against:
        others = with_gold(read_verdicts(args.against, encoding=args.encoding), args.gold, args.encoding)
        theirs, differences = score_verdicts(others), compare_verdicts(verdicts, others)
        document["against"] = {name: _paired_json(theirs[name], paired) for name, paired in differences.items()}
        table += f"\n\n{_paired_table(theirs, differences)}"
    print(json.dumps(document, indent=2) if args.json else table)
    if scores.below_floor:
        log.warning(f"IRej is below {IREJ_FLOOR}: the task would not rank this judge, whatever its D.")
    if not scores["FR"]:
        log.warning("There are no false rejects, so D and Dfull have no finite value. Compare by F1 or AUC.")


def _as_table(scores: "Scores") -> str:
    lines = [f"{'':6}{'value':>9}  95% over {scores.resampled}"]
    for name, value in scores.values.items():
        interval = " to ".join(map(_shown, scores.intervals.get(name, ())))
        lines.append(f"{name:6}{_shown(value):>9}  {interval:20}{_MEANINGS[name]}")
    return "\n".join(lines)


def _shown(value: float) -> str:
    return str(value) if isinstance(value, int) else "n/a" if math.isnan(value) else f"{value:.3f}"


def _paired_table(theirs: "Scores", differences: dict[str, "Paired"]) -> str:
    lines = [f"{'':6}{'against':>9}{'difference':>12}  {'95% interval':20}{'p':>7}"]
    for name, paired in differences.items():
        interval = " to ".join(map(_shown, paired.interval or ()))
        p_value = "n/a" if _finite(paired.p_value) is None else f"{paired.p_value:.4f}"
        lines.append(f"{name:6}{_shown(theirs[name]):>9}{_shown(paired.difference):>12}  {interval:20}{p_value:>7}")
    return "\n".join(lines)


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _as_json(scores: "Scores") -> dict[str, object]:
    return {
        **{name: _finite(value) for name, value in scores.values.items()},
        "IRej_below_floor": scores.below_floor,
        "intervals": {name: list(map(_finite, ends)) for name, ends in scores.intervals.items()},
        "resampled": scores.resampled,
    }


def _paired_json(theirs: float, paired: "Paired") -> dict[str, object]:
    return {
        "value": _finite(theirs),
        "difference": _finite(paired.difference),
        "interval": paired.interval and list(map(_finite, paired.interval)),
        "p_value": _finite(paired.p_value),
    }
