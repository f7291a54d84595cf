"""Putting a report together, and the sheets that learners are given."""

import math
import re
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from callasr.assessor import is_unreadable
from callasr.files import atomic_file, atomic_folder, refuse_overwriting
from callasr.metrics import task
from callasr.papers.published import published_systems
from callasr.records import Utterance, Verdict
from callasr.report import researcher, teacher
from callasr.report.clips import clips
from callasr.report.inputs import ReportInputs
from callasr.report.review import review_data

_LONGEST_FILE_NAME = 50  # characters, of up to four bytes each


def _number(value: float, digits: int = 3) -> str:
    return "n/a" if math.isnan(value) else "∞" if math.isinf(value) else f"{value:.{digits}f}"


def _markdown(text: str) -> Markup:
    """Without raw HTML or images, either of which could load something from elsewhere."""
    return Markup(MarkdownIt("js-default").disable("image").render(text))


def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("callasr.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": _number, "markdown": _markdown, "percent": "{:.0%}".format, "count": "{:,}".format}
    templates.tests |= {"unreadable": is_unreadable}
    templates.globals |= {"teacher": teacher, "researcher": researcher, "task": task}
    return templates


def _recordings(verdicts: list[Verdict], sources: ReportInputs) -> list[Utterance]:
    found = (sources.recordings.get(verdict.answer.id) for verdict in verdicts if not is_unreadable(verdict))
    return list(filter(None, found))


def write_report(path: Path, sources: ReportInputs, title: str, max_audio: int) -> None:
    """Write the report, with the audio of the `max_audio` most doubtful verdicts."""
    refuse_overwriting(path, sources.files)
    judged = [verdict for verdict in sources.verdicts if not is_unreadable(verdict)]
    listed = sorted(judged, key=teacher.doubt, reverse=True)
    learners, prompts = teacher.by_learner(judged), teacher.by_prompt(judged)
    first_labelled = next(iter(sources.labelled.values()), [])
    page = _templates().get_template("report.html")
    html = page.render(
        title=title,
        sources=sources,
        judged=judged,
        learners=learners,
        prompts=prompts,
        review=review_data(sources, listed, prompts) if judged else None,
        clips=clips(_recordings(listed, sources)[:max_audio]),
        scores={name: task.score_with_intervals(verdicts) for name, verdicts in sources.labelled.items()},
        published=published_systems([label for verdict in first_labelled if (label := verdict.answer.label)]),
    )
    with atomic_file(path) as partial:
        partial.write_text(html, encoding="utf-8", errors="backslashreplace")


def write_learner_sheets(folder: Path, sources: ReportInputs, title: str, max_audio: int) -> None:
    """Write a page for each learner, with all their answers and up to `max_audio` of their recordings."""
    refuse_overwriting(folder, sources.files)
    page = _templates().get_template("learner.html")
    learners = sorted(teacher.by_learner(sources.verdicts), key=lambda learner: learner.name)
    taken: set[str] = set()
    with atomic_folder(folder) as partial:
        for learner in learners:
            audio = clips(_recordings(learner.verdicts, sources)[:max_audio])
            html = page.render(title=title, name=learner.name, verdicts=learner.verdicts, clips=audio)
            path = partial / f"{_file_name(learner.name, taken)}.html"
            path.write_text(html, encoding="utf-8", errors="backslashreplace")


def _file_name(learner: str, taken: set[str]) -> str:
    """A name that any system can store, and that differs from those taken in more than case."""
    name = base = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", learner)[:_LONGEST_FILE_NAME].strip(". ") or "_"
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{base} ({number})"
    taken.add(name.casefold())
    return name
