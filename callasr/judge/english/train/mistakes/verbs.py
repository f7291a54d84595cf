"""Mistakes with verbs: agreement, forms, auxiliaries and tenses."""

from collections.abc import Iterator

from callasr.judge.english.train.mistakes.rule import Place, Rule
from callasr.judge.english.train.sentence import Change, Word, words_of
from callasr.text.inflection import forms, regular_form

_EITHER_NUMBER = words_of(
    "family team class staff police government group couple band crowd audience company club crew committee none "
    "neither either who what which that all some any half most lot rest number sheep fish deer majority pair"
)
_ALSO_REGULAR = words_of("learn dream burn smell spell spill spoil light hang lie shine kneel leap dive speed wake see")
_TAKES_GERUND = words_of("enjoy finish mind avoid keep suggest practice practise miss imagine consider quit spend")
_TAKES_INFINITIVE = words_of("want hope decide plan promise agree refuse learn wish expect afford offer manage have")
_STATES = words_of("know want need like understand believe belong own prefer seem")
_TWO_OBJECTS = words_of("give tell ask teach show send pay offer call name leave promise make elect serve deny allow")
_DURATIONS = words_of("year month week day hour minute")
_WRONG_BE = {"is": ("are", "are", "am", "be"), "are": ("is", "is", "is", "be"), "am": ("is", "are", "be")}


def _paradigm(word: Word) -> tuple[str, ...]:
    return forms(word.lemma, "verb")[:5] if word.tag.startswith("VB") and word.lemma.isalpha() else ()


def _be(subject: Word, past: bool = False) -> str:
    if subject.text in ("you", "we", "they") or subject.tag in ("NNS", "NNPS"):
        return "were" if past else "are"
    return "was" if past else "am" if subject.text == "i" else "is"


def _have(subject: Word) -> str:
    return "has" if _be(subject) == "is" else "have"


def _simple_subject(place: Place) -> Word | None:
    """The subject of a full verb in the simple present or past, if it stands just before."""
    word = place.word
    is_simple = word.tag in ("VBP", "VBZ", "VBD") and word.lemma != "be" and not word.relation.startswith("aux")
    subject = place.child("nsubj")
    return subject if is_simple and subject is place.before and not place.child("aux") and _paradigm(word) else None


def agreement(place: Place) -> Iterator[Change]:
    word = place.word
    if word.tag not in ("VBZ", "VBP", "VBD") or not (verb := _paradigm(word)):
        return
    subject = place.sentence.subject(word)
    if subject and subject.text in ("who", "which", "that") and word.relation == "relcl":
        subject = word.head
    if not subject or subject.text in _EITHER_NUMBER or place.sentence.has("or", "nor"):
        return
    if word.text in _WRONG_BE:
        yield from place.replace(*_WRONG_BE[word.text])
    elif word.lemma == "be":
        if not place.sentence.has("if", "wish", "wishes", "though"):
            yield from place.replace("was", "were")
    elif word.tag == "VBP":
        yield from place.replace(verb[4])
    elif word.tag == "VBZ" and verb[0] != verb[1]:
        yield from place.replace(verb[0])


def third_person(place: Place) -> Iterator[Change]:
    """The commonest mistake of agreement, which the other rule would seldom pick."""
    if place.word.lemma != "be" and place.word.tag == "VBZ":
        yield from agreement(place)
    elif (subject := _simple_subject(place)) and place.word.tag == "VBD" and _be(subject) == "is":
        verb = _paradigm(place.word)
        if subject.text not in _EITHER_NUMBER and verb[0] != verb[1] and place.word.relation == "ROOT":
            yield from place.replace(verb[0])


def infinitive_form(place: Place) -> Iterator[Change]:
    auxiliaries = place.sentence.auxiliaries(place.word)
    if place.word.tag != "VB" or not auxiliaries or not (verb := _paradigm(place.word)):
        return
    last = auxiliaries[-1]
    if last.tag in ("MD", "TO") or last.lemma == "do" or last.text == "'d":
        yield from place.replace(verb[3], verb[1], *(() if last.tag == "TO" else (verb[4], verb[4])))
        if last.tag != "TO" and last.text != "need":
            yield from place.insert("to")
    if last.text == "did":
        yield from place.replace(verb[1], verb[1])


def infinitive_or_gerund(place: Place) -> Iterator[Change]:
    word, head, at = place.word, place.head, place.at
    if not (verb := _paradigm(word)):
        return
    if word.tag == "VB" and place.before.tag == "TO":
        if head.lemma not in ("help", "dare", "go", "come", "be", "need") or head.text == "going":
            yield Change(at - 1, at, "")
        if head is place.sentence.at(at - 2) and (head.lemma in _TAKES_INFINITIVE or place.sentence.has("would", "'d")):
            yield Change(at - 1, at + 1, verb[3])
        if word.relation == "advcl":
            yield from (Change(at - 1, at, text) for text in ("for", "for to"))
    elif word.tag == "VBG" and head is place.before:
        if word.relation == "pcomp" or head.lemma in _TAKES_GERUND:
            yield from place.replace(verb[0], *(() if head.text == "to" else (f"to {verb[0]}",) * 2))
        elif head.lemma in ("like", "love", "hate", "start") and word.relation == "xcomp":
            yield from place.replace(verb[0], f"to {verb[3]}")
        elif head.lemma == "go":
            yield from place.insert("to")
    elif word.tag == "VB" and head.lemma in ("let", "make") and word.relation == "ccomp" and not place.child("aux"):
        yield from place.replace(f"to {verb[0]}", verb[3])


def that_clause(place: Place) -> Iterator[Change]:
    """As in "i want that you come"."""
    subject = {"you": "you", "me": "i", "them": "they", "us": "we"}.get(place.after.text)
    if place.word.lemma in ("want", "like") and subject and place.sentence.at(place.at + 2).tag == "TO":
        yield Change(place.at + 1, place.at + 3, f"that {subject}")


def progressive(place: Place) -> Iterator[Change]:
    word = place.word
    be = next((other for other in place.sentence.auxiliaries(word) if other.lemma == "be" and other.tag), None)
    if word.tag != "VBG" or not (verb := _paradigm(word)):
        return
    if be:
        if (place.usage.is_only_verb(verb[0]) and verb[0] != verb[2]) or place.child("dobj"):
            yield from place.replace(verb[0], verb[0], verb[4])
        if place.child("dobj") and word.lemma not in _TWO_OBJECTS:
            yield from place.replace(verb[1])
        if word.relation in ("ROOT", "relcl") or place.sentence.at(place.at - 2).tag == "PRP":
            yield from place.replace("", "", "", word=be)
    elif word.relation == "conj" and place.head.tag == "VBG" and place.sentence.auxiliaries(place.head):
        yield from place.replace(verb[0])


def participle(place: Place) -> Iterator[Change]:
    word = place.word
    auxiliaries = place.sentence.auxiliaries(word)
    if word.tag != "VBN" or not auxiliaries or not (verb := _paradigm(word)) or word.lemma == "get":
        return
    last, subject = auxiliaries[-1], place.sentence.subject(word)
    yield from place.replace(*(form for form in verb[:2] if place.usage.is_only_verb(form)))
    if last.lemma == "have" and subject:
        yield from place.replace(verb[3])
        if verb[1] != word.text != verb[0]:
            yield from place.replace("", word=last)
        if word.lemma == "be" or (place.child("dobj") and word.lemma not in (*_TWO_OBJECTS, "finish", "do")):
            yield from place.replace(_be(subject), word=last)
    elif (
        word.relation == "relcl"
        and place.sentence.child(word, "nsubjpass")
        and place.after.text in ("with", "of", "by")
    ):
        yield from place.replace("", word=last)
    elif word.text == "born":
        yield from place.replace("", *([_be(subject)] if subject else []), word=last)


def missing_be(place: Place) -> Iterator[Change]:
    word, subject = place.word, place.child("nsubj", "expl")
    if word.lemma != "be" or not word.tag or not subject or word.relation not in ("ROOT", "conj", "advcl", "relcl"):
        return
    # "The book on the table" would be a right short answer, and "that book" too.
    has_complement = place.child("acomp", "attr") and subject.text not in ("this", "that", "these", "those")
    if has_complement or subject.tag in ("PRP", "WP", "EX") or place.sentence[0].tag == "WRB":
        yield from place.replace("")


def extra_auxiliary(place: Place) -> Iterator[Change]:
    word, verb = place.word, _paradigm(place.word)
    if word.tag == "MD" and word.text in ("can", "must") and place.after.text == "you":
        yield Change(place.at, place.at + 2, f"do you {word.text}")
    if word.tag == "MD" and word.text in ("can", "must") and place.before.tag == "PRP":
        yield from place.insert("will", *(["don't"] if place.after.text != "not" else []))
    if word.text in ("can", "must", "will") and word.tag == "MD" and place.before.text in ("he", "she", "it"):
        yield from place.replace(word.text + "s")
    if not (subject := _simple_subject(place)):
        return
    be = _be(subject, past=word.tag == "VBD")
    is_passive = word.text == verb[2] and (not place.child("dobj") or word.lemma in _TWO_OBJECTS)
    if not is_passive and place.usage.is_only_verb(word.text):
        yield from place.insert(be, be)
        if be == "am":
            yield Change(place.at - 1, place.at, "i'm")
    if word.lemma in _STATES:
        yield from place.replace(f"{be} {verb[3]}")
    elif subject.tag == "PRP" and word.relation == "ROOT":
        yield from place.replace(verb[3])


def do_support(place: Place) -> Iterator[Change]:
    word, head, at, sentence = place.word, place.head, place.at, place.sentence
    subject = sentence.subject(word) if word.tag.startswith("VB") else None
    if not subject or word.tag not in ("VBP", "VBZ", "VBD"):
        return
    asks = sentence.index(subject) > at
    if word.lemma == "be" and asks and subject.tag == "PRP" and place.child("acomp"):
        yield from place.replace({"is": "does", "was": "did", "were": "did"}.get(word.text, "do"))
    if word.lemma != "do" or word.relation != "aux" or not (verb := _paradigm(head)):
        return
    finite = {"do": verb[0], "does": verb[4], "did": verb[1]}.get(word.text, verb[0])
    if place.usage.is_only_verb(head.text):
        yield from place.replace(_be(subject, past=word.text == "did"))
    if place.after.text == "not" and sentence.at(at + 2) is head:
        yield from (Change(at, at + 3, text) for text in (f"not {finite}", f"no {finite}", f"not {verb[0]}"))
        if head.lemma not in ("have", "think", "hope", "do"):
            yield Change(at, at + 3, f"{finite} not")
    elif asks and place.after.text != "not" and (end := sentence.index(head)) > at:
        between = sentence.text(at + 1, end)
        if sentence[0].tag.startswith("W"):
            yield from (Change(at, end + 1, f"{between} {form}") for form in (finite, finite, verb[0]))
        if head.lemma != "have":
            yield Change(at, end + 1, f"{finite} {between}")


def regularised(place: Place) -> Iterator[Change]:
    word = place.word
    index = {"VBD": 1, "VBN": 2, "VBG": 3, "VBZ": 4}.get(word.tag)
    if not index or not _paradigm(word) or word.lemma == "be" or word.relation == "aux":
        return
    regular = regular_form(word.lemma, "verb", index)
    if word.lemma == "see" and index < 3:
        yield from place.replace("seed")
    if word.lemma not in _ALSO_REGULAR and not word.lemma.endswith("l") and not place.usage.words[regular]:
        yield from place.replace(regular)
    if index == 4 and word.text.endswith("ies"):
        yield from place.replace(word.lemma + "s")
    if index == 3 and word.lemma.endswith("e") and word.lemma != "age":
        yield from place.replace(word.lemma + "ing")


def _time_words(place: Place) -> set[str]:
    phrases = place.sentence.children(place.word, "npadvmod", "advmod")
    return {word.text for phrase in phrases for word in (phrase, *place.sentence.children(phrase))}


def tense_against_time(place: Place) -> Iterator[Change]:
    word, sentence = place.word, place.sentence
    if not (verb := _paradigm(word)) or not (subject := place.child("nsubj")) or sentence.index(subject) > place.at:
        return
    times, auxiliaries = _time_words(place), sentence.auxiliaries(word)
    present = _be(subject) if word.lemma == "be" else verb[4] if _be(subject) == "is" else verb[0]
    is_past = times & {"yesterday", "ago"} or (
        "last" in times and times & {"night", "week", "weekend", "year", "summer"}
    )
    if word.tag == "VBD" and is_past and place.after.text != "not":
        yield from place.replace(present, present, f"{_have(subject)} {verb[2]}", f"will {verb[0]}")
    if not auxiliaries or auxiliaries[-1] is not place.before:
        return
    start = sentence.index(auxiliaries[0])
    if auxiliaries[0].text == "will" and times & {"tomorrow", "next"} and verb[0] != verb[1] and word.lemma != "be":
        yield Change(start, place.at + 1, verb[1])
    if auxiliaries[0].lemma == "have" and any(other.text == "since" for other in sentence.children(word, "prep")):
        yield Change(start, place.at + 1, present)
        yield Change(start, place.at + 1, f"{_be(subject)} {verb[3]}")
    is_now = "at the moment" in sentence.text() or "right now" in sentence.text()
    if (
        is_now
        and word.tag == "VBG"
        and word.lemma not in ("live", "work", "feel", "have", "look")
        and start + 1 == place.at
    ):
        yield Change(start, place.at + 1, present)


def since_and_for(place: Place) -> Iterator[Change]:
    word, noun = place.word, place.child("pobj")
    if word.text == "for" and noun and noun.lemma in _DURATIONS and place.after.text not in ("the", "next", "this"):
        yield from place.replace("since", "since", "since", "during", "from")
    elif word.text == "since" and noun and noun.lemma not in _DURATIONS and noun.tag in ("CD", "NNP"):
        yield from place.replace("for")
    elif word.text == "ago" and place.before.lemma in _DURATIONS:
        start = place.sentence.span(word)[0]
        yield from place.swap(start, place.at, place.at + 1)
        yield Change(start, place.at + 1, f"before {place.sentence.text(start, place.at)}")


def short_answer(place: Place) -> Iterator[Change]:
    """As in "yes, i'm", and in a question tag that does not match its sentence."""
    word, sentence, at = place.word, place.sentence, place.at
    if at == 2 == len(sentence) - 1 and sentence[0].text == "yes" and word.text in ("am", "is", "are"):
        yield Change(1, 3, place.before.text + {"am": "'m", "is": "'s", "are": "'re"}[word.text])
    is_tag = at > 2 and at == len(sentence) - 3 and place.after.text == "not" and sentence[-1].tag == "PRP"
    if is_tag and word.lemma in ("be", "do", "have") and word.text != "is":
        yield Change(at, at + 3, "isn't it")


def conditional(place: Place) -> Iterator[Change]:
    word, sentence = place.word, place.sentence
    opener = place.child("mark", "advmod")
    if word.relation != "advcl" or not opener or opener.text not in ("if", "when", "until", "before", "after"):
        return
    if not (verb := _paradigm(word)) or place.child("nsubj") is not place.before or place.after.text == "not":
        return
    modals = [other.text for other in sentence.auxiliaries(place.head)]
    if "will" in modals and word.tag in ("VBP", "VBZ"):
        yield from place.replace(f"will {verb[0]}")
    elif word.tag == "VBD" and opener.text == "if" and ("would" in modals or "'d" in modals):
        yield from place.replace(f"would {verb[0]}")


RULES: dict[Rule, float] = {
    agreement: 3,
    third_person: 5,
    infinitive_form: 3,
    infinitive_or_gerund: 5,
    that_clause: 15,
    progressive: 9,
    participle: 4,
    missing_be: 2,
    extra_auxiliary: 2,
    do_support: 6,
    regularised: 2.5,
    tense_against_time: 25,
    since_and_for: 30,
    short_answer: 20,
    conditional: 40,
}
