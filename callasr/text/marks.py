"""What transcribers and recognisers write beside the words: noises, comments and signs for unclear speech."""

import re

_UNRECOGNISED = re.compile(
    r"(?<!\S)\*{2,}+(?!\S)|[<\[(](?:unk|unknown|oov|spoken_noise)[>\])]"
    r"|[<\[(] ?(?:inaudible|unintelligible|indistinct|indiscernible)[ 0-9:.]{0,12}[>\])]"
)
_MARKS = re.compile(
    r"<[^\s<>]++>|<[a-z]++ [a-z]++>|\[[^\[\]]{1,80}\]|(?<!\S)!sil\b"
    r"|(?<!\S)(?:%[a-z]++|\+{1,2}[a-z_]++\+{1,2})"  # %HESITATION, ++NOISE++
    r"|(?<=[a-z'.])\([0-9]{1,2}\)"  # the(2): which of the word's pronunciations was heard
    r"|\bspeaker[ _]?[0-9]{1,2}:"
)
_STARRED = re.compile(r"(?<![^\s])\*[a-z]++(?![\w*])|(?<=\w)\*[a-z]\b")  # *silence, and the letter in hotel*z

# Round brackets and stars may also hold the speaker's own words, so what they hold must look like a sound.
_ASIDE = re.compile(r"\(([a-z' _,-]{1,50})\)|\{([a-z' _,-]{1,50})\}|(?<![\w*])\*([a-z][a-z' _,-]{0,50})\*(?!\w)")
_SOUND = re.compile(
    r"\b(?:laugh|chuckl|giggl|cough|throat|sigh(?!t)|sneez|sniff|yawn|breath|inhal|exhal|gasp|groan|grunt|mumbl|mutter|"
    r"whisper|whistl|humm|applau|noise|silence|pause|music|static|beep|click|smack|chatter|crosstalk|background|"
    r"foreign|speaking|speaks|hesitat|german|euh)"
    r"|^[a-z]+ (?:[a-z]+ )?[a-z]+(?:s|ing)(?: [a-z]+ly)?$"  # "door closes", "dog barking"
)
_OWN_WORDS = re.compile(
    r"(?:i|you|he|she|it|we|they|a|an|the|my|your|some|no|not|one|two|three|and|or|but|with|for|in|on|at|to|of)\b"
)


def _unless_sound(match: re.Match[str]) -> str:
    inside = (match[1] or match[2] or match[3]).strip()
    return " " if _SOUND.search(inside) and not _OWN_WORDS.match(inside) else f" {inside} "


def without_marks(text: str, unrecognised: str) -> str:
    """Lower-case text without its marks. A mark for unclear speech becomes `unrecognised`."""
    text = _MARKS.sub(" ", _UNRECOGNISED.sub(f" {unrecognised} ", text))
    return _STARRED.sub(" ", _ASIDE.sub(_unless_sound, text))
