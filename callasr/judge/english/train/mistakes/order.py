"""Mistakes of word order."""

from collections.abc import Iterator

from callasr.judge.english.train.mistakes.rule import Place, Rule
from callasr.judge.english.train.sentence import Change


def question_order(place: Place) -> Iterator[Change]:
    """A question in a statement's order, or a reported question in a question's."""
    word, sentence, at = place.word, place.sentence, place.at
    if word.tag not in ("MD", "VBZ", "VBP", "VBD") or (word.lemma != "be" and word.relation != "aux"):
        return
    subject, verb = sentence.subject(word), place.head if word.relation == "aux" else word
    if not subject or subject.tag.startswith("W"):
        return
    start, end = sentence.span(subject)
    if verb.relation == "ROOT" and sentence[0].tag.startswith("W") and start == at + 1:
        yield from place.swap(at, start, end)
        if verb is not word and sentence.at(end) is verb:
            yield from place.swap(start, end, end + 1)
    elif verb.relation == "ccomp" and end == at and sentence.at(start - 1).text in ("where", "when", "why", "time"):
        for _ in range(3):
            yield from place.swap(start, at, at + 1)


def adverb_place(place: Place) -> Iterator[Change]:
    word, sentence, at = place.word, place.sentence, place.at
    if not word.tag.startswith("VB") or word.lemma == "be" or word.relation == "aux":
        return
    before, target = place.before.text, place.child("dobj")
    if before in ("always", "never") or (target and before in ("usually", "often", "sometimes", "also", "already")):
        for _ in range(3 if place.after.text else 0):
            yield from place.swap(at - 1, at, at + 1)
    if place.before.tag == "MD" and sentence.text(at + 1).startswith("very "):
        yield from place.swap(at, at + 1, min(at + 3, len(sentence)))
    if not target or (span := sentence.span(target))[0] != at + 1 or span[1] - span[0] > 3:
        return
    for adverb in sentence.children(word, "advmod", "npadvmod", "prep"):
        start, end = sentence.span(adverb)
        is_adverb = adverb.text in ("much", "well") or adverb.text.endswith("ly") or adverb.relation == "npadvmod"
        if start == span[1] and (is_adverb or (adverb.text in ("on", "at", "in") and 1 < end - start < 4)):
            yield from place.swap(at + 1, start, end)
            if sentence.text(start, end) == "very much":
                yield Change(at, end, f"very {sentence.text(at, start)}")


def verb_place(place: Place) -> Iterator[Change]:
    """The verb last or second, as in German."""
    word, sentence, at = place.word, place.sentence, place.at
    if not word.tag.startswith("VB") or word.relation == "aux":
        return
    subject = place.child("nsubj")
    target = place.child("dobj", "acomp", "attr")
    if target and at > 0 and (span := sentence.span(target))[0] == at + 1:
        yield from place.swap(at, *span)
    opens_with_adverbial = at > 1 and sentence[0].relation in ("npadvmod", "advmod", "prep", "det", "amod")
    is_statement = word.relation == "ROOT" and not sentence[0].tag.startswith("W")
    if opens_with_adverbial and is_statement and subject is place.before and place.before.tag == "PRP":
        for _ in range(4):
            yield from place.swap(at - 1, at, at + 1)


def adjective_place(place: Place) -> Iterator[Change]:
    word, at = place.word, place.at
    ends_phrase = place.sentence.at(at + 2).tag in ("", "VBZ", "VBD", "VBP")
    could_follow = place.sentence.at(at - 2).lemma in ("make", "keep", "find", "get", "leave", "want", "like", "paint")
    if word.tag == "JJ" and word.relation == "amod" and place.head is place.after and ends_phrase and not could_follow:
        yield from place.swap(at, at + 1, at + 2)
    is_late_particle = word.tag == "RP" and place.before.text in ("it", "them", "him", "me")
    if is_late_particle or (word.text == "enough" and place.before.tag == "JJ"):
        yield from place.swap(at - 1, at, at + 1)


def swapped_neighbours(place: Place) -> Iterator[Change]:
    word = place.word
    if word.relation in ("det", "poss", "nummod") or word.tag == "TO" or (word.tag == "IN" and place.child("pobj")):
        yield from place.swap(place.at, place.at + 1, min(place.at + 2, len(place.sentence)))
    elif word.relation == "aux" and place.head is place.after:
        yield from place.swap(place.at, place.at + 1, place.at + 2)


RULES: dict[Rule, float] = {
    question_order: 9,
    adverb_place: 9,
    verb_place: 1,
    adjective_place: 3,
    swapped_neighbours: 0.4,
}
