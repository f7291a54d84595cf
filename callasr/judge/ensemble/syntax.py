"""A parse as sequences of tokens, on which language models can be trained."""

from collections.abc import Callable

from callasr.judge.parsing import Parse

_PHRASES = {"NN": "NP", "PR": "NP", "CD": "NP", "VB": "VP", "MD": "VP", "IN": "PP", "JJ": "ADJP", "RB": "ADVP"}


def productions(parse: Parse) -> list[str]:
    """Rules such as S=PRP+MD+VB+NP, read off the dependency tree: a word and its dependents make a phrase."""
    members: dict[int, list[int]] = {}
    for position, token in enumerate(parse.tokens):
        members.setdefault(token.head, []).append(position)

    def label(position: int) -> str:
        token = parse.tokens[position]
        if position not in members:
            return token.tag
        phrase = _PHRASES.get(token.tag[:2], "X")
        return "S" if phrase == "VP" and token.head == position else phrase

    return [
        label(head) + "=" + "+".join(parse.tokens[at].tag if at == head else label(at) for at in sorted({head, *below}))
        for head, below in sorted(members.items())
    ]


def dependencies(parse: Parse) -> list[str]:
    """Relations such as nsubj(like,i), in the order of their dependents."""
    return [f"{token.relation}({parse.tokens[token.head].word},{token.word})" for token in parse.tokens]


SYNTAX: dict[str, Callable[[Parse], list[str]]] = {
    "tags": lambda parse: parse.tags,
    "productions": productions,
    "dependencies": dependencies,
}
