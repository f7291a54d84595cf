"""What `callasr check` shows a teacher about a valid course."""

from callasr.course.course import Course
from callasr.formats.problems import quoted
from callasr.text.normalise import folded, normalise
from callasr.text.numbers import split_numbers
from callasr.text.readings import has_figures
from callasr.text.slots import SLOT

MAX_SHOWN = 200  # numbers, each with its readings


def number_readings(course: Course) -> list[str]:
    """Each number's readings, under the first sentence that has them. Those that the teacher ruled out are left out."""
    lines: list[str] = []
    seen: set[tuple[str, ...]] = set()
    for exercise in course:
        accepted = {" ".join(SLOT.sub(" ", response).split()) for response in exercise.responses}
        for written in filter(has_figures, dict.fromkeys(exercise.written)):
            parts = split_numbers(folded(SLOT.sub(" ", written)), brief=True)
            unseen = {tuple(parts[n]): n for n in range(1, len(parts), 2) if tuple(parts[n]) not in seen}
            if unseen:
                if len(seen) >= MAX_SHOWN:
                    return [*lines, f"  Only the first {MAX_SHOWN} numbers are shown."]
                seen.update(unseen)
                lines.append(f"  {written}")
                for readings, n in unseen.items():
                    kept = [reading for reading in readings if _sentence(parts, n, reading) in accepted]
                    lines.append(f"    {' | '.join(kept or readings[:1])}")
    return lines


def _sentence(parts: list[list[str]], position: int, reading: str) -> str:
    return normalise(" ".join(reading if n == position else part[0] for n, part in enumerate(parts)))


def questions(course: Course) -> list[str]:
    """About what is valid, but may not be what the teacher meant."""
    asked = list(course.doubts)
    for exercise in course:
        for mistake in sorted(set(exercise.mistakes).intersection(exercise.responses)):
            asked.append(f"{quoted(exercise.key)}: {quoted(mistake)} is both a response and a mistake. Which is it?")
    return asked
