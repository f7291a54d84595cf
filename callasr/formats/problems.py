"""What a reader does with a fault that it can read past: stop there, or let `callasr check` collect them all."""

from collections.abc import Callable

from callasr.errors import InputError

OnProblem = Callable[[InputError], None]


def stop(problem: InputError) -> None:
    raise problem


def quoted(text: str) -> str:
    """A user's text, short and printable enough for a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:80])
    return f'"{shown}{"…" * (len(text) > 80)}"'
