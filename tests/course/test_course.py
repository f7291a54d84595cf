import unicodedata

import pytest

from callasr.course import Course, Exercise
from callasr.errors import InputError
from callasr.formats.lexicon import read_lexicon

YAML = """\
title: Shopping
exercises:
  - prompt: "Frag: grünes T-Shirt"
    translation: "Ask for: a green T-shirt"
    responses:
      - (I’d like | Can I have) a green T-Shirt?
    mistakes: [I like green T-shirt]
  - prompt: 7
    responses: [yes, no, 7, null, £5 ?please]
"""
XML = """\
<?xml version="1.0"?>
<grammar>
<prompt_unit><prompt>Frag: grünes T-Shirt</prompt>
  <translated_prompt>Ask for: a green ( tee shirt | t-shirt )</translated_prompt>
  <response>i'd like a green tee shirt</response><mistake>i like green t-shirt</mistake></prompt_unit>
<prompt_unit><prompt>7</prompt><response>yes | no | seven | null | five pounds ?please</response></prompt_unit>
<prompt_unit><prompt> Frag:  grünes T-Shirt</prompt><response>can i have a green t-shirt</response></prompt_unit>
</grammar>
"""
EXERCISES = [
    Exercise(
        "Frag: grünes T-Shirt",
        ("i'd like a green t-shirt", "can i have a green t-shirt"),
        ("a green t-shirt",),
        ("i like green t-shirt",),
    ),
    Exercise("7", ("yes", "no", "seven", "null", "five pounds please", "five pounds")),
]


@pytest.mark.parametrize("content", [YAML, XML], ids=["yaml", "xml"])
def test_both_formats_give_the_same_course_however_saved(content, load):
    for saved in [
        content,
        "\ufeff" + content.replace("\n", "\r\n"),
        "\n" + content,
        unicodedata.normalize("NFD", content),
    ]:
        assert list(load(saved)) == EXERCISES
    with pytest.raises(InputError, match=r"line 3: .*--encoding"):
        load(content.encode("cp1252"))
    assert load(content.encode("cp1252"), encoding="cp1252").digest == Course(EXERCISES).digest
    assert load(content.replace("null", "nil")).digest != Course(EXERCISES).digest


def test_xml_may_declare_its_encoding(load):
    assert list(load(XML.replace("?>", ' encoding="ISO-8859-1"?>').encode("latin-1"))) == EXERCISES


def test_prompts_match_whatever_their_spacing_case_or_unicode_form():
    course = Course(EXERCISES)
    for prompt in ["frag:grünes t-shirt", " Frag:\u00a0 gru\u0308nes T‑Shirt ", "FRAG : GRÜNES T-SHIRT"]:
        assert course.find(prompt) == EXERCISES[0]
    with pytest.raises(InputError, match=r'a\.csv, line 9: .*"Frag: rotes Shirt".*nearest is "Frag: grünes T-Shirt"'):
        course.find("Frag: rotes Shirt", "a.csv, line 9")


def test_prompts_that_differ_only_in_case_stay_apart():
    course = Course([Exercise("Sie sind", ("you are",)), Exercise("sie sind", ("they are",))])
    assert course.find("sie  sind").responses == ("they are",)
    with pytest.raises(InputError, match="could be"):
        course.find("SIE SIND")


def test_aliases_and_blocks(load):
    course = load(
        "- prompt: a\n  responses: &thanks |\n    Thanks\n    Cheers\n- prompt: b\n  responses: [*thanks, Ta]"
    )
    assert course.find("b").responses == ("thanks", "cheers", "ta")


def test_long_texts_may_be_wrapped_and_commented(load):
    course = load(
        '- prompt: a long\n    prompt # 5 words\n  responses:\n  - "room #5\n    please"\n'
        "  - >\n    the bill\n\n  - tea\n\n  # 3 of them\n  mistakes: >-\n    bill"
    )
    assert list(course) == [Exercise("a long prompt", ("room five please", "the bill", "tea"), (), ("bill",))]


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no exercises"),
        ("- prompt: a\n  responses:\n", 'line 1: the prompt "a" has no responses'),
        ("- responses: [a]", "line 1: .*one prompt"),
        ("- prompt: a\n  responses:\n  - (b | c", "line 3: .*never closed"),
        ("- prompt: a\n  responses: ['!']", "line 2: .*no words"),
        ("- prompt: a\n  responses: I am <name>", 'line 2: "<name>" cannot be spoken'),
        ("- prompt: a\n  responses: a tea/coffee", 'line 2: "tea/coffee" cannot be spoken'),
        ("- prompt: a\n  responses: I am ... years old", 'line 2: "..." cannot be spoken'),
        ("- prompt: a\n  responses: my name is …", 'line 2: "…" cannot be spoken'),
        ("- prompt: a\n  responses: the bill; the check", 'line 2: ";" cannot be spoken'),
        ("- prompt: a\n  responses:\n    the bill\n    the check", "line 3: .*read as one"),
        ("- prompt: a\n  responses:\n    – the bill\n    – the check\n", "line 3: .*read as one"),
        ("- prompt: a\n  responses:\n  - the bill\n    - the check", "line 3: .*read as one"),
        ("- prompt: a\n  responses: >\n    the bill\n    the check\n  note: b", "line 2: .*read as one"),
        ("- prompt: Tür für 😀 #5\n  responses: a", "line 1: .*starts a comment"),
        ("- prompt: a\n  responses:\n  - room #5 please", "line 3: .*starts a comment"),
        ("- prompt: Frag: Tee\n", 'line 1: .*"quotes"'),
        ("- prompt: a\n  responses:\n  - Say: b", 'line 3: .*"quotes"'),
        ("- prompt: a\n  responses: b\n  exact: maybe", "line 3: .*yes or no"),
        ("- prompt: a\n  responses: b\n  least_pronunciation: 70", "line 3: .*0 to 10"),
        ("- prompt: a\n  responses: b\n  mistakes:\n  - hint: c", "line 4: .*mistake:"),
        ("- prompt: a\n  responses: [I am {a name}]", "line 2: .*slot"),
        ("- prompt: a\n  responses:\u00a0b\n  note: c", "line 2: .*no-break space"),
        ("- prompt: a\n  responces: [b]", "line 2: .*Use responses"),
        ("- prompt: a\n  responses: [b]\n  prompt: c", "line 3: .*twice"),
        ("- prompt: a\n  responses: [b]\n  mistakes: [B.]", "line 3: .*both"),
        ("lessons: []\nversion: 3", "line 2: .*Upgrade"),
        (YAML + "pronunciations:\n  Thun: T U N", 'line 11: "U" is not a phone'),
        (ALIASES, "aliases"),
        ("- prompt: a\n  responses: &loop [*loop]", "line 2: expected text"),
        ("[" * 100_000, "deep|depth"),
        ("- prompt: a\n  responses:\n" + f"  - {'(a|b)' * 16}\n" * 40, "line 18: the course expands past"),
        ('<!DOCTYPE g [<!ENTITY a "b">]>\n<g>&a;</g>', "line 1: XML entities"),
        ("<g>\n<prompt_unit><prompt>fish & chips", "line 2: .*&amp;"),
        ("<g>\n<response>a</response></g>", "line 2: .*outside"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(content, message, load):
    with pytest.raises(InputError, match=message):
        load(content)


def test_pronunciations_in_a_course_and_in_a_lexicon(load, tmp_path):
    expected = {"zurich": [("Z", "UH", "R", "IH", "K"), ("T", "S", "UW", "R", "IH", "K")], "no": [("N", "OW")]}
    course = load(YAML + "pronunciations:\n  Zürich: [Z UH1 R IH0 K, t s uw r ih k]\n  no: N OW")
    (path := tmp_path / "lexicon.txt").write_text(
        "!SIL sil\nZURICH\tZ UH1 R IH0 K\nzurich(2) T S UW R IH K # local\n\nno N OW"
    )
    assert course.pronunciations == read_lexicon(path) == expected
    path.write_text("no N OW\nthun\n")
    with pytest.raises(InputError, match=r"line 2: .*no phones"):
        read_lexicon(path)


def test_the_task_s_grammar(real_data):
    assert len(Course.load(real_data / "spokencall/referenceGrammar_v2.8.6.xml")) == 487
