"""British and American words for one thing. The entailment model takes many such pairs for opposites."""

from callasr.text.inflection import family

_GROUPS = (
    "autumn fall, bill check, biscuit cookie, chemist pharmacy drugstore, chips fries, cinema movies, city town, "
    "film movie, flat apartment, football soccer, fridge refrigerator, garden yard backyard, holiday vacation, "
    "ill sick, jumper sweater pullover, lift elevator, lorry truck, maths mathematics, mobile cellphone, "
    "motorway highway, mum mom mummy mommy mother, dad daddy father, grandma granny grandmother, "
    "grandpa grandad granddad grandfather, parcel package, pavement sidewalk, petrol gas, post mail, "
    "postman mailman, pupil student, queue line, rubber eraser, rubbish trash garbage, rucksack backpack, "
    "shop store, sofa couch, sweets candy, taxi cab, timetable schedule, toilet restroom bathroom, torch flashlight, "
    "trainers sneakers, trousers pants, tube underground subway, wardrobe closet, "
    "this that, these those"  # few languages part these as English does
)
_GROUP_OF = {word: number for number, group in enumerate(_GROUPS.split(", ")) for word in group.split()}


def _group(word: str) -> int | None:
    return _GROUP_OF.get(word, _GROUP_OF.get(word.removesuffix("s")))


def are_synonyms(word: str, other: str) -> bool:
    return _group(word) is not None and _group(word) == _group(other) and other not in family(word)


def in_dialect_of(text: str, response: str) -> str:
    """The text with the response's words, where it has only their counterparts."""
    words = text.split()
    lacking = [other for other in response.split() if other not in words]
    return " ".join(next((other for other in lacking if are_synonyms(word, other)), word) for word in words)
