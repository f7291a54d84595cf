import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callasr.text.normalise import normalise
from callasr.text.numbers.synonyms import reworded
from callasr.text.readings import nearest_reading, readings

# As written: the plainest reading and some others, then what is not a reading.
CASES = [
    ("a $20 note", "a twenty dollar note", "a twenty dollars note"),
    ("two £5 tickets", "two five pound tickets", "two five pounds tickets"),
    ("a $100 fine", "a one hundred dollar fine|a hundred dollar fine", "a a hundred dollar fine"),
    ("I paid $5 yesterday", "i paid five dollars yesterday", "i paid five dollar yesterday"),
    ("€3 billion", "three billion euros", "three euros billion"),
    ("$2.5m", "two point five million dollars|two and a half million dollars", ""),
    ("£4.50", "four pounds fifty|four pounds and fifty pence|four fifty", "four point five zero pounds"),
    ("$1", "one dollar|a dollar", "one dollars"),
    ("1p", "one penny|a penny|one p", "one pence"),
    ("CHF 5.-", "five francs", ""),
    ("1.500 €", "one thousand five hundred euros|fifteen hundred euros", ""),
    ("−12 degrees", "minus twelve degrees|negative twelve degrees|twelve degrees below zero", "twelve degrees"),
    ("20°C", "twenty degrees celsius|twenty degrees", "twenty degrees c"),
    ("8 km from here", "eight kilometres from here|eight kilometers from here", "eight kilometre from here"),
    ("a 5 km walk", "a five kilometre walk", "a five kilometres walk"),
    ("200 g strawberries", "two hundred grams strawberries", ""),
    ("1kg", "one kilogram|a kilo", "one kilos"),
    ("1.65 m", "one point six five metres|one metre sixty five", ""),
    ("50 km/h", "fifty kilometres per hour|fifty kilometers an hour", ""),
    ("seat 12G", "seat twelve g", "seat twelve grams"),
    ("on June 21", "on june twenty first|on the twenty first of june|on june the twenty first", "on june twenty one"),
    ("the 2nd of Feb", "the second of february|february second", "the the second of february"),
    ("1 May 2010", "the first of may twenty ten|may first two thousand and ten", ""),
    ("3/5/1999", "the third of may nineteen ninety nine|march fifth nineteen ninety nine", ""),
    ("25.12.1999", "the twenty fifth of december nineteen ninety nine", ""),
    ("May 3 people come?", "may three people come", ""),
    ("I am 12. May I go?", "i am twelve may i go", ""),
    ("in 1492", "in fourteen ninety two", "in one thousand four hundred and ninety two"),
    ("1950 people", "one thousand nine hundred and fifty people", "nineteen fifty people"),
    ("at 9.30", "at nine thirty|at half past nine", "at nine point three zero|at half nine"),
    ("3.14", "three point one four", ""),
    ("11:45", "eleven forty five|quarter to twelve|a quarter to twelve", "quarter to eleven"),
    ("12:58", "twelve fifty eight|two minutes to one", "two to one"),
    ("19:00", "seven o'clock|seven p m|nineteen hundred", "nineteen o'clock|seven a m"),
    ("7:15 am", "seven fifteen a m|quarter past seven in the morning", "quarter past seven in the evening"),
    ("12 pm", "twelve p m|noon", "midnight"),
    ("from 9-5", "from nine to five", "from nine minus five"),
    ("between 5–10 km", "between five and ten kilometres", ""),
    ("we won 2-0", "we won two zero|we won two nil", ""),
    ("0044", "zero zero four four|double oh double four", "forty four"),
    ("079 12 34", "zero seven nine one two three four|oh seven nine twelve thirty four", ""),
    ("01 23 00", "zero one two three zero zero|oh one twenty three double oh", ""),
    ("555-0123", "five five five zero one two three", ""),
    ("room 205", "room two hundred and five|room two oh five", ""),
    ("0.25", "zero point two five|nought point two five|point two five", ""),
    ("0.123456", "zero point one two three four five six", ""),
    ("1/2 an hour", "half an hour", "a half an hour"),
    ("2/3", "two thirds", ""),
    ("10 000", "ten thousand", ""),
    ("7 - 2 = 5", "seven minus two equals five|seven minus two is five", ""),
]


@pytest.mark.parametrize(("written", "right", "wrong"), CASES, ids=[case[0] for case in CASES])
def test_usual_readings(written, right, wrong):
    found, right = readings(written), right.split("|")
    assert found[0] == normalise(written) == right[0]
    assert set(right) <= set(found)
    assert not set(wrong.split("|")) & set(found)


@pytest.mark.parametrize(
    ("typed", "response", "read"),
    [
        ("It's 7.30", "it is half past seven", "it's half past seven"),
        ("May 3rd.", "the third of may", "the third of may"),
        ("I have 150 cards", "i've got a hundred and fifty cards", "i have a hundred and fifty cards"),
        ("It's 8.30", "it's half past seven", "it's eight thirty"),
        ("$4.50", "four fifty", "four dollars fifty"),  # another currency must not pass as "four fifty"
        ("at 7:00", "at seven", "at seven"),
    ],
)
def test_typed_figures_are_read_as_the_exercise_reads_them(typed, response, read):
    assert nearest_reading(typed, [response]) == read


@given(st.integers(0, 23), st.integers(0, 59), st.integers(0, 23), st.integers(0, 59))
def test_different_times_share_no_reading(hour, minutes, other_hour, other_minutes):
    shared = set(readings(f"{hour}:{minutes:02}")) & set(readings(f"{other_hour}:{other_minutes:02}"))
    assert bool(shared) == ((hour % 12, minutes) == (other_hour % 12, other_minutes))


PIECES = [*"0123456789.,:/-+$£%°() ", "00", "12", "1984", " may ", " the ", "km", "pm", "th", " a ", " bill", "=", "½"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.integers(1, 30))
def test_any_figures_have_normalised_readings_that_are_found_again(text, most):
    found = readings(text, most, brief=False)
    assert found[0] == normalise(text)
    assert len(found) <= most
    assert all(normalise(reading) == reading for reading in found)
    assert nearest_reading(text, found[:1]) == found[0]


def test_many_numbers_each_keep_some_readings():
    assert "half past one half past two half past three" in readings("1:30, 2:30, 3:30", 8)
    assert len(readings("9:15, " * 1000)) <= 200


@pytest.mark.parametrize(
    ("said", "response", "result"),
    [
        ("we eat at six forty five", "at quarter to seven", "we eat at quarter to seven"),
        ("twenty five past one", "it is one twenty five", "one twenty five"),
        ("on june the twenty first", "the twenty first of june", "on the twenty first of june"),
        ("five past one", "twenty five past one", "five past one"),
        ("half past eight", "seven thirty", "half past eight"),
        ("on first of june", "on the first of june", "on first of june"),
    ],
)
def test_the_same_time_or_date_takes_the_response_s_words(said, response, result):
    assert reworded(said, [response]) == result
