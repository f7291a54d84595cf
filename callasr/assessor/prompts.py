"""Which prompt a recording answers, when no sheet says so."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rapidfuzz import fuzz, process

from callasr.formats.course import Course
from callasr.records import Utterance


def _letters(name: str) -> str:
    """File names cannot hold all of a prompt's punctuation, so none of it counts."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def prompts_from_names(utterances: Iterable[Utterance], course: Course) -> Iterator[Utterance]:
    """Give each recording the prompt that it, or a folder above it, is named after."""
    counts = Counter(_letters(exercise.prompt) for exercise in course)
    prompts = {
        name: exercise.prompt for exercise in course if (name := _letters(exercise.prompt)) and counts[name] == 1
    }
    for utterance in utterances:
        *folders, file = utterance.id.split("/")
        if prompt := prompts.get(_letters(file)):
            yield replace(utterance, prompt=prompt)
        elif folder := next((folder for folder in reversed(folders) if _letters(folder) in prompts), None):
            # That folder is no learner: another folder is, or else the file.
            learner = "/".join(other for other in folders if other != folder) or file
            yield replace(utterance, prompt=prompts[_letters(folder)], speaker=learner)
        else:
            yield utterance


class PromptGuesser:
    """Finds the prompt with the listed answer, right or wrong, that is most like what was said."""

    def __init__(self, course: Course) -> None:
        # A sentence that is right for one prompt and a listed mistake for another goes to the former.
        pairs = [(text, exercise.prompt) for exercise in course for text in exercise.responses]
        pairs += [(text, exercise.prompt) for exercise in course for text in exercise.mistakes]
        self._texts, self._prompts = zip(*pairs, strict=True)

    def guess(self, heard: str) -> str:
        return str(self._prompts[process.extractOne(heard, self._texts, scorer=fuzz.ratio)[2]])
