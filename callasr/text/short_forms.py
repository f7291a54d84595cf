"""Making and undoing the usual contractions by table. `contractions` finds every reading of one instead."""

import re

from callasr.text.word_classes import SUBJECTS

_NEGATED = ["do", "does", "did", "is", "are", "was", "were", "have", "has", "would", "could", "should"]
_LONG_FORMS = {
    "i'm": "i am",
    "can't": "cannot",
    "won't": "will not",
    "let's": "let us",
    **{f"{word}'re": f"{word} are" for word in ["you", "we", "they"]},
    **{f"{word}'s": f"{word} is" for word in ["he", "she", "it", "that", "there", "here", "what", "where", "who"]},
    **{f"{word}'ve": f"{word} have" for word in ["i", "you", "we", "they"]},
    **{f"{word}'d": f"{word} would" for word in SUBJECTS},
    **{f"{word}'ll": f"{word} will" for word in SUBJECTS},
    **{f"{word}n't": f"{word} not" for word in _NEGATED},
}
_SHORT_FORMS = {long: short for short, long in _LONG_FORMS.items()}
# English does not contract a last word ("here it's"), nor "have" after an auxiliary ("can i've").
_CONTRACTIBLE = re.compile(
    r"(?<!\S)(?!(?<=can )\w+ have|(?<=could )\w+ have|(?<=may )\w+ have|(?<=do )\w+ have)"
    rf"({'|'.join(_SHORT_FORMS)})(?= |(?<=not)$)"
)


def expand_contractions(text: str) -> str:
    return " ".join([_LONG_FORMS.get(word, word) for word in text.split()]) if "'" in text else text


def contract(text: str) -> str:
    return _CONTRACTIBLE.sub(lambda match: _SHORT_FORMS[match[1]], text)
