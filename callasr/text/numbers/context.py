"""What the words around a number say about how to read it."""

import re
from collections.abc import Callable

Readings = list[str]
Rule = tuple[str, Callable[[re.Match[str], "Context"], Readings | None]]

_DETERMINER = re.compile(r"a|an|the|this|that|these|those|my|your|his|its|our|their|every|each|another|any")
_LABEL = re.compile(
    r"room|bus|flight|number|no|platform|gate|page|route|line|seat|class|flat|apartment|train|extension"
)
# These often follow an amount without being what it measures.
_NOT_A_NOUN = re.compile(
    r"a|an|the|this|that|my|your|his|her|our|their|each|every|per|i|you|he|she|it|we|they|there|here|"
    r"of|for|in|on|at|to|from|by|with|without|off|over|under|above|below|up|down|back|into|until|till|before|after|"
    r"and|or|but|so|if|because|when|which|who|than|then|as|is|are|was|were|will|would|can|could|has|have|had|does|did|"
    r"away|ago|long|tall|high|wide|deep|thick|old|heavy|more|less|extra|left|short|late|early|apart|ahead|behind|worth|"
    r"north|south|east|west|outside|inside|now|today|tonight|tomorrow|yesterday|last|next|again|already|altogether|"
    r"too|please|sharp|online|cash|not|[a-z]+ly|[a-z]+n't|[a-z]+'(?:m|re|ve|ll|d)|"
    r"(?:cheap|long|tall|short|high|low|wid|deep|heavi|light|fast|slow|lat|earli|warm|cold|furth|farth|bigg|small)er"
)
_NEXT_WORD = re.compile(r"[ -]([a-z][a-z']{0,30})")
_WORDS = re.compile(r"[a-z0-9']+")


class Context:
    def __init__(self, match: re.Match[str], brief: bool) -> None:
        self._text, self._start, self._end = match.string, match.start(), match.end()
        self.number, self.brief = match[0], brief

    def before(self, count: int = 1) -> str:
        """The last words before the number."""
        return " ".join(_WORDS.findall(self._text, max(0, self._start - 40), self._start)[-count:])

    def follows(self, words: str) -> bool:
        """Whether the number stands directly after one of these words, which "|" separates."""
        return self.before() in words.split("|")

    @property
    def next_word(self) -> str:
        return match[1] if (match := _NEXT_WORD.match(self._text, self._end)) else ""

    @property
    def before_noun(self) -> bool:
        return bool(self.next_word) and not _NOT_A_NOUN.fullmatch(self.next_word)

    @property
    def after_determiner(self) -> bool:
        return bool(_DETERMINER.fullmatch(self.before()))

    @property
    def is_label(self) -> bool:
        """The number names something, and does not count: "room 205"."""
        return bool(_LABEL.fullmatch(self.before()))

    @property
    def describes_noun(self) -> bool:
        """As in "a $10 bill" or "a 5 km walk", where the unit is singular."""
        if not self.before_noun:
            return self.follows("a|an") and bool(self.next_word)  # "a 5 km long road"
        return (
            self.after_determiner
            or self._text[self._end] == "-"
            or self.before(2).startswith(("a ", "an "))
            or bool(re.fullmatch("(bill|note|banknote|coin|stamp|ticket|voucher)s?", self.next_word))
            or self.follows("two|three|four|five|six|some|many")
        )
