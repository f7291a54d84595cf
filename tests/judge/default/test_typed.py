"""Typed answers, without labels."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callasr.course import make_exercise
from callasr.judge.default.reading.attempts import attempts
from callasr.judge.default.reading.spelling import are_variants


@pytest.mark.parametrize(
    ("responses", "text"),
    [
        ("My mother is a teacher", "My mum is a teacher"),
        ("My brother is playing football", "My brother's playing football"),
        ("If it rains, we will stay at home", "We will stay at home if it rains"),
        ("I played tennis", "I played tennis with my friend yesterday"),
        ("I live in a flat", "I live in an apartment"),
        ("My favourite colour is grey", "My favorite color is gray"),
        ("I must go home", "I have to go home"),
        ("It will snow", "It's going to snow"),
        ("He has gone home", "He's gone home"),
        ("She had left", "She'd left"),
        ("Can you help me?", "Could you help me, please?"),
        ("Can I have a tent?", "Hello, I'd like a tent, thank you."),
        ("Can I have a tent?", "A tent, please."),
        ("Where is the beach?", "Can you tell me where the beach is?"),
        ("I went to school", "Um, I go, I went to school"),
        ("I have three cats", "I have two, no, three cats"),
        ("I have two cats", "I I have two two cats"),
        ("It is half past seven", "It's 7.30"),
        ("I am going to swim", "I'm gonna swim"),
        ("Whose pen is this?", "Whose pen is that?"),
        ("I am {a number} years old", "I'm nearly eleven"),
        ("Let's play tennis", "How about playing tennis?"),
        ("Shall we go home?", "Why don't we go home?"),
        ("It is sunny and it is warm", "It's warm and it's sunny"),
        ("My name is {a name}", "My name's Xaver"),
        ("My name is {a name}", "My name is Hunter"),
        ("I like {doing something}", "In the evening I like reading comics"),
        ("I like {doing something}", "I like to swim"),
        ("I {did something}", "Last week I visited my aunt"),
        ("My favourite food is {a food}", "Pizza is my favourite food"),
    ],
)
def test_another_way_to_say_it_is_accepted(typed, responses, text):
    assert typed(responses, text).accept


@pytest.mark.parametrize("strictness", ["balanced", "lenient"])
@pytest.mark.parametrize(
    ("responses", "text"),
    [
        ("I played tennis", "I play tennis"),
        ("I have lost my key", "I lost my key"),
        ("She is reading", "She reads"),
        ("I bought a bike", "I will get a bike"),
        ("You must stop", "You can stop"),
        ("You mustn't run", "You don't have to run"),
        ("Could you swim when you were five?", "Can you swim when you were five?"),
        ("Yes, I can", "Yes, I do"),
        ("I can swim", "I wish I can swim"),
        ("I can swim", "I can't swim"),
        ("I can swim", "Can I swim?"),
        ("I need a sweater", "I need a sweat"),
        ("Let's play tennis", "How about playing chess?"),
        ("I will have a party", "Can you give me a party?"),
        ("I have three cats", "I have twenty-three cats"),
        ("I have three cats", "I have three, no, two cats"),
        ("My number is 07945", "My number is 0077994455"),
        ("It is -5 degrees", "It is five degrees"),
        ("I like the dog", "I like the dogs"),
        ("The dog chased the cat", "The cat chased the dog"),
        ("I visited them", "They visited me"),
        ("He likes tea", "She likes tea"),
        ("The bill, please", "The pill, please"),
        ("Can I have a coffee with milk?", "Can I have a coffee without milk?"),
        ("Two glasses of water, please", "Two glasses of vodka, please"),
        ("Where do you live?", "When do you live?"),
        ("No / Thank you", "Yes, thank you"),
        ("The book was written by Ann", "Ann wrote the book"),
        ("I am tired", "Ich bin sehr müde"),
        ("I am tired", "The weather is fine"),
        ("I am tired", "I am tired " * 2000),
        ("My name is {a name}", "My name is"),
        ("My name is {a name}", "My name is twelve"),
        ("My favourite food is {a food}", "My favourite food is football"),
        ("I {did something}", "I play football"),
    ],
    ids=lambda text: text[:40],
)
def test_another_meaning_is_rejected(typed, responses, text, strictness):
    verdict = typed(responses, text, strictness)
    assert not verdict.accept
    assert verdict.feedback.kind == "meaning"
    assert typed(responses, verdict.feedback.expected).accept


@pytest.mark.parametrize(
    ("responses", "text", "reason", "suggestion"),
    [
        ("Where are the toilets?", "Wear are the toilets?", "spelling mistake: *where*", "Where are the toilets?"),
        ("Two glasses of water", "to glasses of water", "spelling mistake: *two*", "Two glasses of water."),
        ("I like vegetables", "I like vegtables", "spelling mistake", "I like vegetables."),
        ("I like {a food}", "I like choclate", "spelling mistake", "I like chocolate."),
        ("I have to do my homework", "I've to do my homeworks", "no plural", "I have to do my homework."),
        ("I went to Bern", "I goed to Bern", 'wrong verb form: *went*, not "goed"', "I went to Bern."),
        ("He doesn't like tea", "He don't like tea", "wrong verb form", "He doesn't like tea."),
        ("My mother is a teacher", "My mum is teacher", "missing article", "My mum is a teacher."),
        ("She reads books", "She read books in her room", None, "She reads books in her room."),
        ("Can I have a tent?", "Could I have tent, please?", "missing article", "Could I have a tent, please?"),
        ("I like {doing something}", "I like play chess", "wrong verb form", "I like playing chess."),
        ("My name is {a name}", "My name are Xaver", "wrong verb form", "My name is Xaver."),
        ("a dog", "a cat a dog", "extra words", "A dog."),
    ],
)
def test_feedback_is_the_smallest_repair(typed, responses, text, reason, suggestion):
    feedback = typed(responses, text).feedback
    assert feedback.expected == suggestion
    assert feedback.message.endswith(f'Try: "{suggestion}"')
    assert reason is None or (reason in feedback.message and feedback.kind == "language")
    assert typed(responses, suggestion).accept


def test_an_example_for_a_slot_does_not_correct_the_learners_own_words(typed):
    responses = "My birthday is on {a date} / My birthday is in {a month}"
    assert "may" not in typed(responses, "I have birthday in May").feedback.message.lower().partition("try:")[0]
    assert 'wrong preposition: *in*, not "on"' in typed(responses, "My birthday is on June").feedback.message


@pytest.mark.parametrize(
    ("word", "other", "alike"),
    [
        ("centres", "centers", True),
        ("colourful", "colorful", True),
        ("travelling", "traveling", True),
        ("organised", "organized", True),
        ("fast", "faster", False),
        ("paint", "painter", False),
        ("filed", "filled", False),
        ("for", "four", False),
    ],
)
def test_only_british_and_american_spellings_are_alike(word, other, alike):
    assert are_variants(word, other) == are_variants(other, word) == alike


def test_giving_up_gets_an_answer_and_no_corrections(typed):
    feedback = typed("I don't have a pet.", "I don't know").feedback
    assert (feedback.differences, feedback.expected) == ((), "I don't have a pet.")


def test_an_exact_exercise_takes_only_its_wording_and_hesitations(typed):
    exercise = make_exercise("Read", ["The weather is lovely."], exact=True)
    texts = [
        "Um, the the weather is lovely",
        "The weather is nice",
        "The weather's lovely",
        "The weather is lovely too",
    ]
    assert [typed(exercise, text).accept for text in texts] == [True, False, False, False]


def test_the_prompt_shows_how_freely_it_may_be_answered(typed):
    responses = "The boy is kicking a ball"
    for text in ("Kicking a red ball", "A child is kicking a ball"):
        assert typed(responses, text, prompt="What is the boy doing?").accept
    assert not typed(responses, "Kicking a ball").accept
    assert not typed(responses, "The girl is kicking a ball", prompt="What is the boy doing?").accept
    assert not typed("It is going to snow", "It will snow", prompt='Use "going to": snow').accept


def test_listed_mistakes_are_rejected_with_their_hints(typed):
    exercise = make_exercise(
        "Soup", ["I would like some soup", "I am {a number}"], ["I want some soup", "I have {a number}"]
    )
    exercise = replace(exercise, hint="Think", mistake_hints=(("i want some soup", "Be polite!"),))
    assert (
        'Hint: Be polite! Try: "I would like some soup' in typed(exercise, "I want some soup, please").feedback.message
    )
    assert "Hint: Think. Try" in typed(exercise, "I have ten").feedback.message
    assert typed(exercise, "Can I have some soup?").accept


WORDS = ["i", "he's", "no", "um", "a", "two", "cats", "is", "not", "to", "please", "going", "and", "zzz", "<unk>", "oh"]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)


@settings(max_examples=60)
@given(
    st.sampled_from(["I have two cats", "Is he going?", "No", "I {did something} today", "A tea, please"]), sentences
)
def test_whatever_is_typed_the_suggestion_is_accepted(typed, responses, text):
    feedback = typed(responses, text).feedback
    assert not feedback or feedback.kind == "no speech" or typed(responses, feedback.expected).accept


@given(sentences)
def test_corrections_only_drop_words(text):
    for attempt in attempts(text):
        words = iter(text.split())
        assert all(word in words for word in attempt.split())
