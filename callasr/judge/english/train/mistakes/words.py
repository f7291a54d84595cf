"""Mistakes in the choice of words: prepositions, sound-alikes, calques, and words that are lost or stray."""

from collections.abc import Iterator

from callasr.judge.english.train.mistakes.rule import Place, Rule
from callasr.judge.english.train.sentence import Change, words_of
from callasr.text.inflection import forms, related
from callasr.text.word_classes import DAYS, MONTHS


def _table(text: str) -> dict[str, list[str]]:
    """Rows such as `right: wrong, wrong`, parted by semicolons."""
    rows = (row.split(":") for row in text.split(";"))
    return {right.strip(): [other.strip() for other in wrong.split(",")] for right, wrong in rows}


_PREPOSITIONS = _table(
    "in: on, at, to; on: in, at, of; at: in, on, to; to: at, in, for, on; for: to, of, on; of: from, for, to; from: of;"
    "with: by, to, of; by: with, in; about: of, on, for; into: on, at"
)
_SOUND_ALIKES = _table(
    "where: wear, were; wear: where; were: where; to: too, two; too: to, two; two: to, too; there: their, they're;"
    "their: there, they're; your: you're; its: it's; here: hear; hear: here; buy: by, bye; by: buy; know: no; no: know;"
    "write: right; right: write; see: sea; sea: see; meet: meat; meat: meet; week: weak; four: for; for: four;"
    "one: won; won: one; eight: ate; ate: eight; hour: our; our: hour, are; would: wood; new: knew; knew: new;"
    "weather: whether; whether: weather; which: witch; whose: who's; son: sun; sun: son; piece: peace; then: than;"
    "of: off; off: of; wait: weight; flower: flour; whole: hole; break: brake; plane: plain; pair: pear; road: rode;"
    "rode: road; blue: blew; through: threw; threw: through; be: bee; lose: loose; quiet: quite; quite: quiet;"
    "live: life; life: live; think: thing, sink; thing: think; want: won't; three: tree; this: these; is: his; his: is;"
    "has: as; and: an; with: whit; from: form; advice: advise; bought: bough; much: match; very: vary; does: dose;"
    "it: eat"
)
_PHRASES = _table(
    "you are: your; they are: their, there; it is: its; who is: whose; there is: it gives, there has, have, it exists;"
    "there are: it gives, there have, it has, have; i agree: i am agree, i'm agree;"
    "am hungry: have hunger, have hungry; am thirsty: have thirst; am cold: have cold;"
    "are right: have right, have reason; am afraid: have fear, have afraid;"
    "what is your name: how is your name, how do you call;"
    "how old are you: how many years do you have, how old have you; at home: in home, to home;"
    "on foot: by feet, with foot, with feet; a lot of: a lot, lot of, much of;"
    "years old: years, year old, old, years age; would like: would, will like, would to, would likes;"
    "look like: look as; thank you: thanks you; by bus: with bus, by the bus; by car: with car; by train: with train;"
    "my name is: my name, i name; than me: than my; because of: because; anything: nothing;"
    "too much: too many, to much; every day: all days, every days; have to: must to;"
    "everyone: all peoples, every people; how much: how many, what much; how many: how much;"
    "i was born: i am born; hair: hairs; what is it called: how is it called; what do you call: how do you call;"
    "on holiday: in holiday, to holiday, in the holiday; on vacation: in vacation, to vacation; used to: use to;"
    "married to: married with; good at: good in; by card: by the card"
)
_VERB_WITH_OBJECT = _table(
    "do homework: make; make mistake: do; take photo: make, do; take picture: do; do exercise: make; have party: do;"
    "make friend: do; make noise: do; make cake: do; make bed: do; take shower: make, do; ask question: make, do, say;"
    "tell story: say; tell truth: say, speak; tell lie: say; tell me: say; tell him: say; tell her: say; tell us: say;"
    "speak english: say, talk; do shopping: make; do dish: make; ride bike: drive; ride bicycle: drive; miss bus: lose;"
    "miss train: lose; lend me: borrow; teach me: learn; teach us: learn; make decision: do; do sport: make;"
    "watch tv: look; watch television: look; play football: make, do; play tennis: make, do; do favor: make;"
    "get present: become; get letter: become; get ticket: become; have fun: do; do housework: make; do best: make"
)
_NO_PREPOSITION = _table(
    "discuss: about; enter: to, in; call: to; phone: to; ask: to; tell: to; marry: with; visit: to, at; answer: to;"
    "reach: to; help: to; like: to; want: to; need: of, to; attend: at; watch: to; thank: to; love: to; play: to, at"
)
_STRAY = words_of("the a is are to of it do be for in at have and i you")


def _is_bound(place: Place, other: str) -> bool:
    """Whether the words on either side go with this preposition and not with the other."""
    word, links, noun = place.word.text, place.usage.links, place.child("pobj")
    own, rival = links[place.head.lemma, word], links[place.head.lemma, other]
    if noun and noun.tag != "PRP":
        own_noun, rival_noun = links[word, noun.lemma], links[other, noun.lemma]
        if own_noun >= 8 and rival_noun <= 0.03 * own_noun and own >= rival:
            return True
        if rival_noun > own_noun and rival:
            return False
    return place.head is place.before and own >= 6 and rival <= 0.02 * own


def wrong_preposition(place: Place) -> Iterator[Change]:
    if place.word.relation == "prep":
        yield from place.replace(
            *(other for other in _PREPOSITIONS.get(place.word.text, ()) if _is_bound(place, other))
        )


def time_and_place(place: Place) -> Iterator[Change]:
    """Prepositions that the kind of noun settles, however rare the noun."""
    word, noun, verb = place.word.text, place.after, place.head.lemma
    is_clock = noun.text in ("half", "noon", "midnight", "night") or place.sentence.at(place.at + 2).text == "o'clock"
    if word == "on" and noun.text.removesuffix("s") in DAYS[:7]:
        yield from place.replace("in", "at")
    elif word == "in" and noun.text in (*MONTHS, "summer", "winter"):
        yield from place.replace("on", "at", "")
    elif word == "at" and is_clock:
        yield from place.replace("in", "on", *([""] if verb != "be" else []))
    elif word == "in" and noun.tag == "NNP" and verb == "live":
        yield from place.replace("to", "on", "")
    elif word == "to" and verb == "go" and place.head is place.before and noun.tag in ("NNP", "NN"):
        yield from place.replace("in", "at", "")


def missing_preposition(place: Place) -> Iterator[Change]:
    word, head, usage, noun = place.word, place.head, place.usage, place.child("pobj")
    if word.relation != "prep" or word.text not in _PREPOSITIONS or not noun:
        return
    if noun.lemma.endswith("day") or noun.lemma in words_of("year month week hour minute time while home way moment"):
        return
    takes_no_object = usage.objects[head.lemma] < 0.12 * usage.verbs[head.lemma] and head.lemma != "be"
    is_needed = takes_no_object or head.tag == "JJ" or (word.text == "of" and place.after.tag != "NNP")
    follows_noun = place.before.relation in ("dobj", "pobj") and place.before.tag != "PRP"
    if (head is place.before and is_needed) or (follows_noun and place.after.tag in ("DT", "PRP$")):
        yield from place.replace("")


def missing_to(place: Place) -> Iterator[Change]:
    """As in "explain me the rule"."""
    if place.word.lemma in ("explain", "describe", "say", "suggest") and (target := place.child("dobj")):
        start, end = place.sentence.span(target)
        if start == place.at + 1 and place.sentence.at(end).text == "to" and place.sentence.at(end + 1).tag == "PRP":
            yield Change(start, end + 2, f"{place.sentence[end + 1].text} {place.sentence.text(start, end)}")


def extra_preposition(place: Place) -> Iterator[Change]:
    word = place.word
    if word.text in ("home", "there", "here", "abroad") and place.before.lemma in ("go", "come", "get", "walk"):
        yield from place.insert("to", "to", "at")
    target = place.child("dative", "dobj")
    if target and word.tag.startswith("VB") and place.sentence.span(target)[0] == place.at + 1:
        yield from place.insert(*_NO_PREPOSITION.get(word.lemma, ()), at=place.at + 1)


def sound_alike(place: Place) -> Iterator[Change]:
    # Without the division, "to" and "is" would crowd out the rest.
    if place.random.random() < 30 / (1 + place.usage.words[place.word.text]) ** 0.6:
        yield from place.replace(*_SOUND_ALIKES.get(place.word.text, ()))


def near_word(place: Place) -> Iterator[Change]:
    """Another word, a letter away, that never has this one's part of speech."""
    word, usage = place.word, place.usage
    if len(word.text) > 3 and word.tag[:2] in ("NN", "VB", "JJ", "RB") and word.tag != "NNP":
        at, letter = place.random.randrange(1, len(word.text)), place.random.choice("aeioulrnst")
        start, end = word.text[:at], word.text[at + 1 :]
        for other in (start + end, start + letter + end, start + letter + word.text[at:]):
            if usage.words[other] > 5 and not usage.tagged[other, word.tag] and not related(other, word.text):
                yield from place.replace(other)


def set_phrase(place: Place) -> Iterator[Change]:
    sentence, at = place.sentence, place.at
    for end in range(at + 1, min(at + 4, len(sentence)) + 1):
        phrase = sentence.text(at, end)
        is_common = phrase in ("you are", "it is", "they are")
        if (phrase != "anything" or sentence.has("not")) and (not is_common or place.random.random() < 0.15):
            yield from (Change(at, end, wrong) for wrong in _PHRASES.get(phrase, ()))


def calque(place: Place) -> Iterator[Change]:
    word, sentence, at = place.word, place.sentence, place.at
    if word.lemma == "be" and place.after.tag == "CD" and "years old" in (rest := sentence.text(at + 1, at + 5)):
        have, age = {"is": "has", "was": "had"}.get(word.text, "have"), rest.partition(" old")[0]
        yield from place.replace(have)
        yield Change(at, at + len(age.split()) + 2, f"{have} {age}")
    index = {"VB": 0, "VBP": 0, "VBD": 1, "VBN": 2, "VBG": 3, "VBZ": 4}.get(word.tag)
    if index is not None:
        for target in sentence.children(word, "dobj", "dative"):
            verbs = _VERB_WITH_OBJECT.get(f"{word.lemma} {target.text if target.tag == 'PRP' else target.lemma}", ())
            yield from place.replace(*(forms(verb, "verb")[index] for verb in verbs))


def negation(place: Place) -> Iterator[Change]:
    word = place.word
    if word.text == "not" and place.before.lemma == "be" and place.after.tag in ("JJ", "VBG", "DT"):
        if place.after.text not in ("good", "different"):
            yield from place.replace("no")
    elif word.text in ("any", "anybody", "anyone", "ever") and "not" in place.sentence.text(0, place.at).split():
        yield from place.replace({"any": "no", "ever": "never"}.get(word.text, "nobody"))
    elif word.text == "never" and place.before.text in ("i", "you", "we", "they") and place.after.tag == "VBP":
        yield from place.insert("don't")


def lost_word(place: Place) -> Iterator[Change]:
    word, before, sentence = place.word, place.before, place.sentence
    needs_noun = before.text in words_of("a an the my your big happy tall nice") and word.tag == "NN"
    needs_infinitive = before.tag == "MD" and word.tag == "VB" and place.child("dobj")
    needs_verb = before.tag == "PRP" and word.relation == "ROOT" and place.after.tag in ("DT", "PRP$", "TO", "IN")
    if (needs_noun and place.child("det", "poss")) or needs_infinitive or needs_verb:
        yield from place.replace("")
    if place.at > 1 and (word.text in ("a", "an", "the", "my", "and", "because", "very")):
        yield Change(place.at + 1, len(sentence), "")


def stray_word(place: Place) -> Iterator[Change]:
    stray, word, before = place.random.choice(_STRAY), place.word, place.before
    if stray in ("the", "a"):
        is_wrong = word.tag in ("PRP", "DT", "IN", "VB", "VBZ", "VBP", "MD", "TO")
    elif stray in ("do", "have", "is", "are", "be"):
        is_wrong = before.tag in ("DT", "IN", "PRP$", "VBG", "VBZ", "VBD", "JJ")
    else:
        is_wrong = before.text in ("a", "an", "the", "my", "your", "very") or before.relation == "aux"
    if is_wrong and not word.clitic:
        yield from place.insert(stray)


RULES: dict[Rule, float] = {
    wrong_preposition: 5,
    time_and_place: 12,
    missing_preposition: 4,
    missing_to: 20,
    extra_preposition: 3,
    sound_alike: 2,
    near_word: 1.5,
    set_phrase: 10,
    calque: 30,
    negation: 3,
    lost_word: 0.7,
    stray_word: 0.7,
}
