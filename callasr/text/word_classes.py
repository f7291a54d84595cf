"""The closed classes of English words, from which learner mistakes are made, named and weighed."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ARTICLES = _words("a an the")
DETERMINERS = _words("this that these those some any my your his her its our their much many")
PREPOSITIONS = _words("to for in on at of from by with into onto about as until till per up")
SUBJECTS = _words("i you he she it we they")
PRONOUNS = (*SUBJECTS, *_words("me him us them there i'm i'd i'll i've it's that's there's we'd we're you're"))
MODALS = _words("can could would will shall should may might must")
BE = _words("be am is are was were been being")
AUXILIARIES = (*BE, *MODALS, *_words("do does did have has had"))
CONJUNCTIONS = _words("and or but so if than")
QUESTION_WORDS = _words("what where when who why how which what's where's when's who's how's")
NEGATIONS = _words(
    "no not never cannot can't don't doesn't didn't isn't aren't wasn't weren't won't wouldn't couldn't shouldn't "
    "haven't hasn't hadn't mustn't without"
)
NUMBERS = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million"
)
ORDINALS = _words(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"
)
DAYS = _words("monday tuesday wednesday thursday friday saturday sunday today tomorrow yesterday")
MONTHS = _words("january february march april june july august september october november december")  # "may" is a modal
TIMES_OF_DAY = _words("morning noon afternoon evening midnight tonight")
COLOURS = _words("black white red green blue yellow brown grey gray pink purple")
# These verbs frame a request; what is asked for lies in other words.
REQUEST_VERBS = _words("want like need get give take buy bring wish tell show offer find look looking")
FILLERS = frozenset(_words("ah aha ahm eh ehm em er erm hm hmm mhm mm mmm oh uh uhm um"))
YES = _words("yes yeah")
THANKS = ("thank you very much", "thank you", "thanks")
GREETINGS = (
    *THANKS,
    "good morning",
    "good afternoon",
    "good evening",
    "excuse me",
    *_words("hello hey hi sorry okay ok"),
)
COURTESIES = (*GREETINGS, "please", "well")
# These two cut across the classes.
ADVERBS = frozenset(_words("always usually often sometimes ever already just also still really only even all both"))
PLACES = frozenset(_words("in on at under over above below behind beside between near before after during to from"))
PERSONS = {
    word: forms.partition(" ")[0]
    for forms in ("i me my mine", "you your yours", "he him his", "she her hers", "we us our", "they them their")
    for word in forms.split()
}

_CLASSES = {
    "article": ARTICLES,
    "determiner": DETERMINERS,
    "preposition": PREPOSITIONS,
    "pronoun": PRONOUNS,
    "auxiliary": AUXILIARIES,
    "conjunction": CONJUNCTIONS,
    "question word": QUESTION_WORDS,
    "negation": NEGATIONS,
    "number": NUMBERS,
    "ordinal": ORDINALS,
    "day": DAYS,
    "month": MONTHS,
    "time of day": TIMES_OF_DAY,
    "colour": COLOURS,
    "request verb": REQUEST_VERBS,
    "courtesy": (*(word for word in COURTESIES if " " not in word), *sorted(FILLERS)),
}
_CLASS_OF = {word: name for name, words in _CLASSES.items() for word in words}

# Within these classes, another member always says something else.
FACT_CLASSES = ("negation", "number", "ordinal", "day", "month", "time of day", "colour")
FUNCTION_CLASSES = ("article", "determiner", "preposition", "pronoun", "auxiliary", "conjunction")


def members(name: str) -> tuple[str, ...]:
    return _CLASSES.get(name, ())


def word_class(word: str) -> str:
    """The name of the word's closed class, or "content"."""
    return _CLASS_OF.get(word, "content")


def carries_meaning(word: str) -> bool:
    return word_class(word) in ("content", "question word", *FACT_CLASSES)
