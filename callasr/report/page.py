"""Putting a report together."""

import math
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from callasr.assessor import is_unreadable
from callasr.files import atomic_file, digest, refuse_overwriting
from callasr.metrics import task
from callasr.papers.published import published_systems
from callasr.report import researcher, teacher
from callasr.report.clips import clips
from callasr.report.inputs import ReportInputs

MOST_LISTED = 3000  # answers; a browser is slow with more


def _number(value: float, digits: int = 3) -> str:
    return "n/a" if math.isnan(value) else "∞" if math.isinf(value) else f"{value:.{digits}f}"


def _markdown(text: str) -> Markup:
    """Without raw HTML or images, either of which could load something from elsewhere."""
    return Markup(MarkdownIt("js-default").disable("image").render(text))


def write_report(path: Path, sources: ReportInputs, title: str, max_audio: int) -> None:
    """Write the report, with the audio of the `max_audio` most doubtful verdicts."""
    refuse_overwriting(path, sources.files)
    judged = [verdict for verdict in sources.verdicts if not is_unreadable(verdict)]
    listed = sorted(judged, key=teacher.doubt, reverse=True)[:MOST_LISTED]
    recordings = [
        sources.recordings[verdict.answer.id] for verdict in listed if verdict.answer.id in sources.recordings
    ]
    first_labelled = next(iter(sources.labelled.values()), [])

    templates = Environment(
        loader=PackageLoader("callasr.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": _number, "markdown": _markdown, "percent": "{:.0%}".format, "count": "{:,}".format}
    templates.globals |= {"teacher": teacher, "researcher": researcher, "task": task}
    html = templates.get_template("report.html").render(
        title=title,
        sources=sources,
        judged=judged,
        listed=listed,
        unreadable=list(filter(is_unreadable, sources.verdicts)),
        clips=clips(recordings[:max_audio]),
        scores={name: task.score_with_intervals(verdicts) for name, verdicts in sources.labelled.items()},
        published=published_systems([label for verdict in first_labelled if (label := verdict.answer.label)]),
        fingerprint=digest([teacher.correction_cells(verdict) for verdict in listed], len(recordings)),
    )
    with atomic_file(path) as partial:
        partial.write_text(html, encoding="utf-8", errors="backslashreplace")
