"""Mistakes in noun phrases: articles, number, pronouns and adjectives."""

from collections.abc import Iterator

from callasr.judge.english.train.mistakes.rule import Place, Rule
from callasr.judge.english.train.sentence import Change, words_of
from callasr.judge.english.train.usage import is_bare
from callasr.text.inflection import forms, regular_form
from callasr.text.word_classes import NUMBERS, ORDINALS

_UNCOUNTABLE = words_of(
    "homework information advice furniture luggage baggage money music news weather bread rice milk traffic knowledge "
    "equipment housework fun luck research progress butter snow rubbish garbage evidence sunshine spaghetti jewelry "
    "clothing scenery pollution electricity stuff health help toast mail grass meat"
)
_NO_ARTICLE = words_of("breakfast lunch dinner football soccer tennis basketball baseball chess golf volleyball")
_COUNTING = words_of("many several few these those both")
_SINGLE = words_of("a an one this that every each another")
_OTHER_NUMBER = {"this": "these", "that": "those", "these": "this", "those": "that", "much": "many", "many": "much"}
_CASES = [words_of(row) for row in ("i me my mine", "he him his his", "she her her hers", "we us our ours")]
_CASES += [words_of(row) for row in ("they them their theirs", "you you your yours")]
_IRREGULAR_ADJECTIVES = {"better": "good", "best": "good", "worse": "bad", "worst": "bad"}
_FEELINGS = words_of("interested bored excited surprised tired confused disappointed frightened embarrassed worried")


def missing_article(place: Place) -> Iterator[Change]:
    word, noun = place.word, place.head
    if (
        word.text not in ("a", "an", "the")
        or place.before.text == "and"
        or noun not in place.sentence
        or place.before.text in ("of", "as", "by")
    ):
        return
    if place.at == 0 and noun.relation == "ROOT":  # "train station" is a right short answer
        return
    needs_the = word.text == "the" and (place.after.tag == "JJS" or place.after.text == "same")
    if (noun.tag == "NN" and (place.usage.is_countable(noun.text) or noun.text == "lot")) or needs_the:
        yield from place.replace("")


def a_or_an(place: Place) -> Iterator[Change]:
    if place.word.text == "an" or (place.word.text == "a" and place.random.random() < 0.15):
        yield from place.replace("a", "an")


def extra_article(place: Place) -> Iterator[Change]:
    word, sentence = place.word, place.sentence
    if word.tag == "PRP$" and place.random.random() < 0.3:
        yield from place.insert("the", "a")
    if word.relation == "acomp" and place.at == len(sentence) - 1 and word.tag == "JJ" and place.head.lemma == "be":
        yield from place.insert("a", at=sentence.span(word)[0])
    if word.text in ("next", "last", "every") and place.head.relation == "npadvmod" and place.before.text != "the":
        yield from place.insert("in", "at", *(["the"] if word.text == "every" else []))
    if not word.tag.startswith("NN") or not is_bare(sentence, word):
        return
    start = sentence.span(word)[0]
    article = "an" if sentence[start].text[0] in "aeiou" else "a"
    if word.tag == "NNS" and word.relation != "nsubj" and sentence[start].text not in ("few", "little", "lot"):
        yield from place.insert(article, at=start)
    elif word.text in _NO_ARTICLE and place.before.lemma in ("play", "have", "for"):
        yield from place.insert("the")
    elif word.tag == "NNP" and not place.child() and place.head.lemma in ("in", "to", "from", "speak", "visit"):
        is_well_known = place.usage.words[word.text] > 30 and word.text not in ("lake", "street")
        if is_well_known:
            yield from place.insert("the")


def uncountable(place: Place) -> Iterator[Change]:
    word = place.word
    if word.text not in _UNCOUNTABLE or word.tag != "NN" or word.relation == "compound":
        return
    if word.text not in ("news", "help", "meat", "grass", "toast", "snow"):
        yield from place.replace(regular_form(word.text, "noun", 1))
    start = place.sentence.span(word)[0]
    if word.text not in ("help", "knowledge", "toast"):
        has_some = place.sentence[start].text in ("some", "any")
        if has_some or (is_bare(place.sentence, word) and place.sentence[start].text not in ("much", "more")):
            yield Change(start, start + has_some, "an" if place.sentence[start + has_some].text[0] in "aeiou" else "a")


def noun_number(place: Place) -> Iterator[Change]:
    word, sentence = place.word, place.sentence
    if word.tag not in ("NN", "NNS") or word.relation == "compound" or not (noun := forms(word.lemma, "noun")):
        return
    modifiers = sentence.children(word, "det", "nummod", "amod")
    if word.tag == "NN":
        if any(other.text in _SINGLE for other in modifiers):
            yield from place.replace(noun[1])
    elif word.text not in ("people", "fish"):
        is_counted = any(other.text in _COUNTING or (other.tag == "CD" and other.text != "one") for other in modifiers)
        if is_counted or sentence.text(max(place.at - 3, 0), place.at).startswith("one of"):
            yield from place.replace(noun[0], noun[0], noun[0])
        elif place.usage.is_countable(noun[0]) and (is_bare(sentence, word) or place.before.text in ("some", "any")):
            yield from place.replace(noun[0], noun[0])


def irregular_plural(place: Place) -> Iterator[Change]:
    word = place.word
    if word.tag == "NNS" and word.text in words_of("children men women people feet teeth mice sheep geese"):
        yield from place.replace(word.text + "s", *([word.lemma + "s"] if word.text != "people" else []))
    elif word.tag == "NNS" and word.text.endswith(("ves", "ies", "ches", "xes")) and word.lemma != word.text:
        yield from place.replace(word.lemma + "s")


def determiner(place: Place) -> Iterator[Change]:
    word, noun = place.word, place.head
    if word.relation in ("det", "amod") and noun.tag in ("NN", "NNS") and noun.text not in ("fish", "sheep"):
        if word.text in _OTHER_NUMBER:
            yield from place.replace(_OTHER_NUMBER[word.text])
        elif word.text in ("some", "all") and noun is place.after:
            yield from place.replace(f"{word.text} of")
        elif word.text == "other" and noun.tag == "NNS":
            yield from place.replace("others", "another")
        elif word.text == "another" and noun.tag == "NN":
            yield from place.replace("other")
        elif word.tag == "JJ" and noun.tag == "NNS" and place.random.random() < 0.3:
            yield from place.replace(regular_form(word.text, "noun", 1))
    elif word.tag == "POS" and place.before.tag in ("NN", "NNP") and place.after.tag.startswith("NN"):
        yield from place.replace("")


def number_word(place: Place) -> Iterator[Change]:
    word, before = place.word, place.before
    if word.text in ("hundred", "thousand", "million") and before.tag == "CD" and before.text != "one":
        yield from place.replace(word.text + "s", word.text + "s of")
    elif word.text in ORDINALS[:19] and before.text == "the" and place.after.text in ("of", "floor", "time"):
        yield from place.replace(NUMBERS[ORDINALS.index(word.text) + 1])
    elif (
        word.tag == "CD"
        and before.text in ("past", "to")
        and place.sentence.at(place.at - 2).text in ("half", "quarter")
    ):
        yield from place.insert("o'clock", at=place.at + 1)


def degree(place: Place) -> Iterator[Change]:
    word, after = place.word, place.after
    if word.text == "such" and after.text in ("a", "an"):
        yield from place.replace("so")
    elif (
        word.text in ("so", "very", "too") and after.tag == "JJ" and after.text not in ("much", "many", "few", "little")
    ):
        yield from place.replace(*(["such"] if word.text == "so" else [f"{word.text} much"]))
    elif word.text in ("himself", "themselves", "ourselves"):
        yield from place.replace({"himself": "hisself", "themselves": "theirselves"}.get(word.text, "ourself"))


def pronoun_case(place: Place) -> Iterator[Change]:
    word = place.word
    if not (row := next((row for row in _CASES if word.text in row), None)) or place.child("conj"):
        return
    subject, object_, possessive, alone = row
    if word.tag == "PRP$" and word.relation == "poss" and place.head.tag in ("NN", "NNS"):
        yield from place.replace(subject, alone, *([object_] if place.before.tag[:2] != "VB" else []))
    elif word.text == subject and word.relation == "nsubj" and place.head.relation == "ROOT":
        yield from place.replace(object_, possessive)
    elif (
        word.text == object_ and word.relation in ("dobj", "pobj", "dative") and place.before.text not in ("than", "as")
    ):
        yield from place.replace(subject, *([possessive] if possessive != "his" and word.relation != "dative" else []))
    elif word.text == alone:
        yield from place.replace(possessive)


def missing_or_extra_pronoun(place: Place) -> Iterator[Change]:
    word, head, sentence = place.word, place.head, place.sentence
    if word.relation == "nsubj" and word.tag == "PRP":
        verb = place.after
        opens = place.at == 0 and (verb.tag == "VBZ" or verb.text in ("am", "was", "would", "will"))
        if opens or place.before.tag in ("IN", "MD") or place.before.relation == "aux":
            yield from place.replace("")
    elif word.relation == "nsubj" and word.tag in ("NN", "NNS") and head.relation == "ROOT":
        if place.after.tag in ("VBZ", "VBP", "VBD") and sentence.span(word)[0] == 0:
            yield from place.insert(*(["they"] if word.tag == "NNS" else ["he", "she", "it"]), at=place.at + 1)
    elif word.text == "it" and word.relation == "dobj" and head.lemma in ("like", "enjoy", "put", "need", "love"):
        yield from place.replace("")


def relative_pronoun(place: Place) -> Iterator[Change]:
    word = place.word
    if place.head.relation == "relcl" and word.text in ("who", "which", "that") and word.tag.startswith("W"):
        yield from place.replace("what", *{"who": ["which"], "which": ["who"]}.get(word.text, []))
        if word.relation == "nsubj" and place.after.tag in ("VBZ", "VBP"):
            yield from place.replace("")


def comparison(place: Place) -> Iterator[Change]:
    word, at = place.word, place.at
    if word.text == "than" and place.sentence.at(at - 1).text not in ("other", "rather"):
        yield from place.replace("as", "that", "then", *(["of"] if place.before.tag == "JJR" else []))
    elif word.tag in ("JJR", "JJS", "RBR") and word.text not in words_of("more most less least later earlier longer"):
        adjective = forms(word.text, "adj")
        if plain := _IRREGULAR_ADJECTIVES.get(word.text) or (adjective and adjective[0]):
            more, index = ("most", 2) if word.tag == "JJS" else ("more", 1)
            yield from place.replace(f"{more} {word.text}", regular_form(plain, "adj", index))
            if len(plain) < 6:
                yield from place.replace(f"{more} {plain}")
            if place.after.text == "than":
                yield from place.replace(plain)
    elif word.text in ("more", "most") and place.after.tag == "JJ" and place.head is place.after:
        if len(place.after.text) > 7:
            yield Change(at, at + 2, regular_form(place.after.text, "adj", 1 if word.text == "more" else 2))
        if place.sentence.at(at + 2).text == "than":
            yield from place.replace("", "most")
    elif word.tag == "JJ" and place.before.text == place.after.text == "as":
        yield Change(at + 1, at + 2, "than")
        yield from place.replace(*forms(word.text, "adj")[1:2])


def adjective_or_adverb(place: Place) -> Iterator[Change]:
    word, usage = place.word, place.usage
    if word.tag == "RB" and place.head.tag.startswith("VB") and place.head.lemma not in ("be", "feel", "look", "do"):
        plain = "good" if word.text == "well" else word.text.replace("ily", "y").removesuffix("ly")
        if plain != word.text and usage.tagged[plain, "JJ"] > 3 and plain not in words_of("hard late real near high"):
            yield from place.replace(plain, plain, plain)
        elif word.text == "fast":
            yield from place.replace("fastly")
    elif word.tag == "JJ" and word.relation in ("amod", "acomp") and place.after.tag != "JJ":
        adverb = word.text[:-1] + "ily" if word.text.endswith("y") else word.text + "ly"
        if usage.tagged[adverb, "RB"] > 1 and place.random.random() < 0.3:
            yield from place.replace(adverb)
    if word.text in _FEELINGS and place.after.text in ("in", "about", "of", "at"):
        yield from place.replace(*forms(word.text, "verb")[3:4])


RULES: dict[Rule, float] = {
    missing_article: 7,
    a_or_an: 4,
    extra_article: 2,
    uncountable: 10,
    noun_number: 5,
    irregular_plural: 8,
    determiner: 3,
    number_word: 10,
    degree: 1.5,
    pronoun_case: 1,
    missing_or_extra_pronoun: 1,
    relative_pronoun: 8,
    comparison: 12,
    adjective_or_adverb: 6,
}
