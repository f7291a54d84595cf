"""Slots: the places in a response where learners say something of their own.

A teacher writes `My name is {a name}`. Once normalised, the slot is one token: `my name is {a_name}`.
"""

import re

SLOT = re.compile(r"\{([^{}]*)\}")  # in a text as written, or as normalised


def is_slot(word: str) -> bool:
    return word.startswith("{")


def has_slot(sentence: str) -> bool:
    return "{" in sentence


def description(slot: str) -> str:
    """What should fill the slot, in plain English: "a name"."""
    return slot[1:-1].replace("_", " ")


def slot_for(description: str) -> str:
    return "{" + "_".join(re.findall(r"[^\W_]+(?:['-][^\W_]+)*", description.lower().replace("’", "'"))) + "}"
