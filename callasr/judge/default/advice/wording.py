"""Putting a plain sentence back into the learner's own words."""

from callasr.judge.default.comparing.comparison import Reading
from callasr.judge.default.reading import slots
from callasr.judge.default.reading.plain import courteous_forms, in_words_of, spelt_out
from callasr.judge.english.vocabulary import is_name
from callasr.text.capitals import names_in
from callasr.text.inflection import forms, paradigms
from callasr.text.slots import description, has_slot, is_slot
from callasr.text.word_classes import word_class

# Something that fits a slot whose description has that word. The judge checks the sentence before it is suggested.
_EXAMPLES = {
    "doing": "reading",
    "did": "played tennis",
    "do": "play tennis",
    "name": "alex",
    "phone": "zero one two three four five",
    "number": "twelve",
    "age": "twelve",
    "colour": "blue",
    "color": "blue",
    "food": "pizza",
    "drink": "milk",
    "sport": "tennis",
    "subject": "history",
    "animal": "a dog",
    "pet": "a dog",
    "job": "a teacher",
    "country": "spain",
    "town": "london",
    "city": "london",
    "place": "london",
    "day": "monday",
    "month": "june",
    "time": "seven",
}


def with_examples(response: str) -> str:
    def example(slot: str) -> str:
        return next((_EXAMPLES[word] for word in description(slot).split() if word in _EXAMPLES), slot)

    return " ".join(example(word) if is_slot(word) else word for word in response.split())


def names(sentence: str, reading: Reading) -> dict[str, str]:
    """The sentence's names that are not the teacher's, with their capitals."""
    words, response = sentence.split(), reading.comparison.response
    fillers = slots.fill(sentence, response)[1] if has_slot(response) else ()
    named = {word for one in fillers if one.is_name for word in words[one.start : one.end] if not paradigms(word)}
    own = set(words).difference(response.split())
    spoken = {word: word.title() for word in own if word in named or is_name(word)}
    found = spoken | names_in(reading.hypothesis.raw or "")
    return {word: spelt for word, spelt in found.items() if word_class(word) == "content"}


def in_learners_words(sentence: str, said: str, response: str) -> str:
    """With the learner's opening and "please", and with their contractions or else the teacher's."""
    sentence = f" {in_words_of(courteous_forms(said)[-1], sentence)} "
    if sentence.startswith(" i want ") and not said.startswith("i want "):
        sentence = f" {in_words_of(response, sentence.strip())} "
    if "thanks" not in said and "thank you" in f"{said} {response}":
        sentence = sentence.replace(" thanks ", " thank you ")
    for word in (word for word in (*said.split(), *response.split()) if "'" in word):
        for long in _long_forms(word):
            before, found, after = sentence.partition(f" {long} ")
            if found and found not in f" {said} " and _may_contract(long.split(), after.split()):
                sentence = f"{before} {word} {after}"
    is_bare = response.endswith(" please") and spelt_out(response)[0] == sentence.strip()
    return sentence.strip() + " please" * (is_bare or (said.endswith(" please") and "please" not in sentence))


def _long_forms(word: str) -> list[str]:
    """Before a participle, every reading of a contraction fits."""
    return [reading.removesuffix(" put") for reading in spelt_out(f"{word} put") if "'" not in reading]


def _may_contract(long: list[str], after: list[str]) -> bool:
    """English has neither "here it's" nor "i've to go"."""
    if long[-1] in ("not", "cannot"):
        return True
    if long[-1] in ("have", "has", "had"):
        return bool(after) and after[0] in forms(after[0], "verb")[2:3]
    return bool(after)
