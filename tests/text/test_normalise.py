import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callasr.text.normalise import UNKNOWN, normalise, written_form

SAME_WHEN_SPOKEN = {
    "i'd like a room": ["I’d like a room.", "  I'd   like\ta ROOM!", "“I`d like a room”", "I'd\u00a0like a ro\u00adom"],
    "t-shirt": ["T-Shirt", "t shirt", "tee shirt", "T‑shirt", "tshirt"],
    "seven p m": ["7pm", "7 PM", "7 p.m.", "seven p._m.", "seven pm", "7:00 pm", "7.00pm", "Seven P.M."],
    "seven a m": ["7am", "seven am", "seven a._m.", "7 A.M."],
    "which one am i": ["Which one am I?"],
    "three tickets": ["3 tickets", "３ tickets", "٣ tickets"],
    "five pounds": ["£5", "£ 5", "5£", "£5.00"],
    "one dollar": ["$1"],
    "five euros fifty": ["€5.50", "5,50 €", "€5.5"],
    "fifty pence": ["50p", "£0.50"],
    "forty one": ["41", "forty-one"],
    "one thousand two hundred": ["1,200", "1200", "1'200"],
    "nineteen eighty four": ["1984"],
    "the nineties": ["the 90s"],
    "the twenty first": ["the 21st", "the twenty-first"],
    "seven oh five": ["7:05", "07:05"],
    "seven o'clock": ["7:00", "7 o’clock", "seven o clock", "7:00 o'clock"],
    "three point one four": ["3.14"],
    "two and a half": ["2½", "2 1/2"],
    "zero zero seven": ["007"],
    "a three star hotel": ["a 3-star hotel"],
    "seat twelve b": ["seat 12B"],
    "ten percent": ["10%"],
    "fish and chips": ["fish & chips"],
    "cafe in zurich": ["Café in Zürich", "cafe\u0301 in zu\u0308rich"],
    "okay": ["OK", "o._k.", "O.K."],
    "atm": ["ATM", "a._t._m."],
    "saint paul's": ["St Paul's", "St. Paul’s"],
    "on oxford street": ["on Oxford St."],
    "mister brown": ["Mr. Brown"],
    "yes no": ["yes,no", "yes/no", "yes—no", "yes...no"],
    "a hotel room": ["a hotel*z room*a", "ggg a hotel room*", "[noise] a hotel <sil> room (laughs)", "a *hotel* room"],
    f"a {UNKNOWN}": ["a ***", "a <UNK>", "a [oov]", "a xxx", "a -xxx-", "a (inaudible)", "a [inaudible 00:03]"],
    "": ["*silence", "...", "[BLANK_AUDIO]", "ggg", "🙂", "\u0dfc\u0302"],
    "the menu please": [
        "%HESITATION the menu please",
        "(clears throat) The menu, please.",
        "*sighs* The menu *clears his throat* please",
        "[phone rings] The menu, please (door slams)",
        "the(2) menu please(3)",
        "++BREATH++ the menu {cough} please <no speech>",
        "Speaker 1: the menu (upbeat music) please",
    ],
    "tea two cups i like music": ["Tea (two cups) (I like music)"],
    "none": ["None"],
    "мой 你好": ["Мой, 你好。"],
}


@pytest.mark.parametrize("spoken", SAME_WHEN_SPOKEN)
def test_written_forms_meet_in_the_spoken_one(spoken):
    forms = [spoken, *SAME_WHEN_SPOKEN[spoken]]
    assert [normalise(form) for form in forms] == [spoken] * len(forms)


def test_written_form_keeps_the_word_boundaries():
    assert written_form("Forty-one T-shirts*z, to/into 3 w12 pm") == "forty-one t-shirts to/into three w12 pm"


def test_a_huge_number_is_read_digit_by_digit():
    assert normalise("9" * 5000) == " ".join(["nine"] * 5000)


PIECES = [
    *"  '-./*:,<>[]£é1207",
    "t",
    "shirt",
    "am",
    "pm",
    "a",
    "m",
    "one",
    "i",
    "o",
    "clock",
    "xxx",
    "ggg",
    "<unk>",
    "St",
]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_becomes_plain_words_that_stay_as_they_are(text):
    spoken = normalise(text)
    assert normalise(spoken) == spoken
    assert normalise(f" {text}") == normalise(f" {spoken}") == spoken  # the same without the fast paths
    assert spoken == " ".join(spoken.split())
    assert not any(character.isdecimal() or character in '.,*"<' for character in spoken.replace(UNKNOWN, ""))
