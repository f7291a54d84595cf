"""Other right sentences from a right one, since the corpus says "Tom" where learners say "my little sister"."""

from random import Random

from callasr.judge.english.train.sentence import Sentence, Word, words_of
from callasr.text.inflection import forms

_NAMES = {
    "he": words_of(
        "peter john ben jack harry david paul sam max lucas ahmed ali omar carlos diego luca marco jonas lukas ivan "
        "hiroshi kenji wei jun raj arjun kofi mehmet pierre oliver noah leo tim mark bill mateusz xiaoming thandiwe"
    ),
    "she": words_of(
        "anna emma lucy sarah kate lisa maria sofia lena mia julia laura fatima aisha yuki mei priya olga chiara elif "
        "amara zeynep lily rose emily hannah nina eva sue amy giulia agnieszka xiaoli ngozi"
    ),
}
_PEOPLE = {"he": words_of("boy boy man man guy gentleman waiter"), "she": words_of("girl girl woman woman lady")}
_ANYONE = words_of("child kid teacher student doctor baby driver farmer nurse cook player pupil customer worker")
_RELATIVES = {
    "he": words_of("brother dad father uncle grandpa grandad grandfather son friend cousin teacher neighbour"),
    "she": words_of("sister mum mum mom mother aunt grandma granny grandmother daughter friend cousin teacher"),
}
_DESCRIBING = words_of("young little tall happy small big new nice")
_WEARING = ("in a red shirt", "with glasses", "in blue", "with long hair", "wearing a hat", "in the picture")
_NOW = ("now", "right now", "at the moment", "today", "again")
_PLACES = words_of("london paris berlin spain italy germany china brazil zurich madrid poland turkey india mexico")
_BRITISH = dict(
    pair.split(":")
    for pair in words_of(
        "mom:mum color:colour colors:colours favorite:favourite neighbor:neighbour neighbors:neighbours movie:film "
        "movies:films apartment:flat vacation:holiday soccer:football store:shop stores:shops center:centre "
        "theater:theatre gray:grey candy:chocolate cookies:biscuits truck:lorry elevator:lift math:maths "
        "pants:trousers garbage:rubbish gas:petrol subway:underground dollars:pounds yen:euros traveling:travelling "
        "traveled:travelled learned:learnt bicycle:bike television:tv mother:mum father:dad restroom:toilet "
        "bathroom:toilet sweater:jumper airplane:aeroplane favor:favour program:programme"
    )
)
_CLITICS = {"is": "'s", "has": "'s", "am": "'m", "are": "'re", "will": "'ll", "have": "'ve", "would": "'d", "had": "'d"}
_NOT_ACTIONS = words_of(
    "be have do know want need like love hate seem mean believe understand think belong own prefer remember forget "
    "see hear agree cost say hope wish find lose suppose realize doubt deserve owe contain matter notice recognize "
    "use appear sound decide resemble admit deny become get"
)


def _name(pronoun: str, random: Random) -> str:
    """Some are made up, since no list holds every learner's name."""
    if random.random() < 0.8:
        return random.choice(_NAMES[pronoun])
    syllables = (random.choice("bdfghjklmnprstvyz") + random.choice("aaeiiou") for _ in range(random.randint(2, 3)))
    return "".join(syllables) + random.choice(("", "", "n", "r", "l", "m"))


def _noun_phrase(pronoun: str, head: Word, random: Random) -> list[Word]:
    """Turn `head` into a person, and give the words of the phrase."""
    kind = random.random()
    if kind < 0.3:
        head.text, head.tag = _name(pronoun, random), "NNP"
        head.lemma = head.text
        return [head]
    is_relative = kind < 0.6
    head.text = head.lemma = random.choice(_RELATIVES[pronoun] if is_relative else _PEOPLE[pronoun] * 4 + _ANYONE)
    head.tag = "NN"
    if is_relative:
        words = [Word(random.choice(("my", "my", "my", "your", "our", "his", "her")), "PRP$", "poss", head=head)]
    else:
        words = [Word(random.choice(("the", "the", "the", "a", "this")), "DT", "det", head=head)]
    if random.random() < 0.2:
        words.append(Word(random.choice(_DESCRIBING[: 2 if is_relative else None]), "JJ", "amod", head=head))
    return [*words, head]


def _other_people(sentence: Sentence, random: Random) -> None:
    for word in list(sentence):
        pronoun = {"tom": "he", "mary": "she", "he": "he", "she": "she"}.get(word.text)
        at = sentence.index(word)
        if word.text in ("boston", "australia", "japan", "tokyo") and random.random() < 0.7:
            word.text = random.choice(_PLACES)
        is_alone = not sentence.children(word, "compound", "det", "amod") and word.relation != "compound"
        if not pronoun or not is_alone or (word.tag == "PRP" and (at > 0 or random.random() < 0.6)):
            continue
        if not sentence.has("he", "him", "his", "himself", "she", "her", "herself"):
            pronoun = random.choice(("he", "she"))
        is_subject = word.relation == "nsubj"
        if word.relation not in ("nsubj", "nsubjpass", "dobj", "pobj", "poss", "dative"):
            word.text = _name(pronoun, random)
        elif word.tag != "PRP" and is_subject and not sentence.child(word, "conj") and random.random() < 0.15:
            word.text, word.tag = pronoun, "PRP"
        else:
            phrase = _noun_phrase(pronoun, word, random)
            if is_subject and phrase[0].tag == "DT" and not sentence.at(at + 1).clitic and random.random() < 0.1:
                phrase += [Word(text, head=word) for text in random.choice(_WEARING).split()]
            sentence[at : at + 1] = phrase


def _root(sentence: Sentence) -> Word | None:
    roots = [word for word in sentence if word.relation == "ROOT"]
    return roots[0] if len(roots) == 1 else None


def _into_present(sentence: Sentence, random: Random) -> None:
    """What someone did becomes what they are doing, or do: the corpus mostly tells of the past."""
    verb = _root(sentence)
    if not verb or verb.tag != "VBD" or verb.lemma in _NOT_ACTIONS or not (paradigm := forms(verb.lemma, "verb")):
        return
    at, subject = sentence.index(verb), sentence.child(verb, "nsubj")
    past_words = words_of("yesterday ago last once then just already earlier recently never before")
    others = [word for word in sentence if word is not verb and word.tag in ("VBD", "VBP", "VBZ", "MD", "CD", "")]
    if not subject or subject is not sentence.at(at - 1) or others or sentence.has(*past_words):
        return
    if (
        sentence.child(subject, "conj")
        or sentence.child(verb, "conj")
        or subject.tag not in ("NN", "NNS", "NNP", "PRP")
    ):
        return
    is_plural = subject.tag == "NNS" or subject.text in ("you", "we", "they")
    if random.random() < 0.25 and not is_plural and subject.text != "i":
        verb.text, verb.tag = paradigm[4], "VBZ"
        return
    verb.text, verb.tag = paradigm[3], "VBG"
    be = "am" if subject.text == "i" else "are" if is_plural else "is"
    sentence.insert(at, Word(be, "VBZ" if be == "is" else "VBP", "aux", "be", verb))
    if random.random() < 0.12:
        sentence += [Word(text, "RB") for text in random.choice(_NOW).split()]


def _other_contractions(sentence: Sentence, random: Random) -> None:
    for at, word in enumerate(sentence):
        before, after = sentence.at(at - 1), sentence.at(at + 1)
        if word.clitic and word.text != word.clitic:
            asks = word.clitic == "n't" and sentence.at(at - 2).relation not in ("nsubj", "nsubjpass", "expl")
            if not asks and random.random() < 0.3:
                word.clitic = ""
        elif word.text in _CLITICS and before.relation == "nsubj" and after.text and not after.clitic:
            has_complement = word.relation == "aux" or (word.lemma == "be" and word.relation == "ROOT")
            fits = before.tag == "PRP" or (_CLITICS[word.text] == "'s" and not before.text.endswith("s"))
            if has_complement and fits and random.random() < (0.3 if before.tag == "PRP" else 0.12):
                word.clitic = _CLITICS[word.text]


def _short_answer(sentence: Sentence, random: Random) -> Sentence:
    """A phrase that could answer a question by itself, or the sentence if it has none."""
    spans = []
    for at, word in enumerate(sentence):
        start, end = sentence.span(word)
        if word.tag == "VBG" and word.relation in ("ROOT", "xcomp", "pcomp") and word.text not in ("going", "being"):
            spans += [(at, end)] * 6 if not sentence[0].tag.startswith("W") else []
        elif (
            (word.tag.startswith("NN") and word.relation in ("dobj", "attr", "pobj"))
            or word.relation == "acomp"
            or (word.relation == "prep" and word.text != "of" and end - start > 1)
        ):
            spans.append((start, end))
    if not spans:
        return sentence
    start, end = random.choice(spans)
    phrase = Sentence(sentence[start:end])
    is_cut_off = phrase[0].clitic or phrase[0].text == "than" or phrase[-1].tag in ("IN", "TO")
    if is_cut_off or any(word.tag.startswith("W") for word in phrase):
        return sentence
    for word in phrase:
        if word.head not in phrase:
            word.head, word.relation = None, "ROOT"
    return phrase


def vary(sentence: Sentence, random: Random) -> Sentence:
    """Changes the sentence's words in place."""
    if random.random() < 0.5:
        _into_present(sentence, random)
    _other_people(sentence, random)
    for at, word in enumerate(sentence):
        if word.text in _BRITISH and word.tag != "VB" and sentence.at(at - 1).text not in ("a", "an"):
            british = _BRITISH[word.text], _BRITISH.get(word.lemma, word.lemma)
            word.text, word.lemma = random.choice(((word.text, word.lemma), british))
    _other_contractions(sentence, random)
    if random.random() < 0.09:
        sentence = _short_answer(sentence, random)
    if random.random() < 0.04 and sentence[0].tag in ("PRP", "PRP$", "DT"):
        sentence.insert(0, Word(random.choice(("yes", "yes", "no", "no", "hello", "sorry", "well", "okay")), "UH"))
    elif random.random() < 0.15 and sentence.text().startswith(("can i", "can you", "could", "i would like", "i 'd")):
        sentence.append(Word("please", "UH"))
    return sentence


def join(first: Sentence, second: Sentence, random: Random) -> Sentence:
    """Two sentences as one answer. Without punctuation, they may also just follow each other."""
    both_state = all(part[0].tag in ("PRP", "PRP$", "DT", "NNP") and part[-1].tag != "UH" for part in (first, second))
    link = random.choice(("and", "and", "and", "but", "because", "so", "", "")) if both_state else ""
    return Sentence([*first, *([Word(link, "CC")] if link else []), *second])
