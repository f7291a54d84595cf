"""An answer's spelling, set against the responses'.

`names` are the words that the learner typed with a capital. An answer that was not typed has None.
"""

from callasr.judge.default.comparing.responses import Nearest, Responses
from callasr.judge.default.reading import spelling

Names = frozenset[str] | None
Misspelt = tuple[tuple[str, str], ...]


def respelt(nearest: Nearest, responses: Responses, names: Names) -> tuple[Nearest, Misspelt]:
    """The answer in the responses' spelling, and the changes that count against it. By ear, none do."""
    best, typed = nearest.candidates[0], names is not None
    if not best.match.edits and not best.fillers:
        return nearest, ()
    for other in nearest.candidates:
        if not other.fillers and spelling.is_same_text(nearest.text, other.match.expected, typed):
            return responses.nearest([other.response]), ()
    words = nearest.said.split()
    unknown = set() if names is None else set(unknown_words(nearest, names)) - names
    guesses = {at: guess for at, word in enumerate(words) if word in unknown and (guess := spelling.guess(word))}
    changes = guesses | spelling.changes(nearest.said, [best.response, best.match.expected], typed)
    if not changes:
        return nearest, ()
    changed = responses.nearest([" ".join(changes.get(at, word) for at, word in enumerate(words))])
    if changed.candidates[0].match.cost >= best.match.cost and not guesses:  # "we'll" is no "will"
        return nearest, ()
    pairs = ((words[at], right) for at, right in changes.items())
    return changed, tuple(pair for pair in pairs if typed and not spelling.are_variants(*pair))


def unknown_words(nearest: Nearest, names: Names) -> list[str]:
    """Those that are neither English, nor the teacher's, nor a name where a name may stand."""
    best, words = nearest.candidates[0], nearest.text.split()
    listed = {word for candidate in nearest.candidates for word in candidate.response.split()}
    added = [edit.heard_at for edit in best.match.edits if edit.heard and not edit.expected]
    added += [at for one in best.fillers if one.end - one.start > 1 for at in range(one.start, one.end)]
    named = {at for at in added if names is None or words[at] in names}
    named.update(at for one in best.fillers if one.is_name for at in range(one.start, one.end))
    return [w for at, w in enumerate(words) if at not in named and w not in listed and not spelling.is_english(w)]


def is_foreign(nearest: Nearest) -> bool:
    unknown = unknown_words(nearest, frozenset())
    return len(unknown) > 1 and 2 * len(unknown) >= len(nearest.text.split())
