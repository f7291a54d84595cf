import random
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from callasr.judge.base import Judge
from callasr.judge.default import training
from callasr.judge.default.labels.confusions import Confusions
from callasr.judge.default.labels.precedents import Precedents
from callasr.records import Answer, Hypothesis, Label

SENTENCES = st.lists(st.sampled_from(["a", "tea", "tree", "three", "zzz"]), max_size=40).map(" ".join)


def misheard_class(course, count):
    """A recogniser that often changes a word, and now and then repairs a mistake."""
    draw = random.Random(0)
    words = sorted({word for exercise in course for response in exercise.responses for word in response.split()})
    for row in range(count):
        exercise = draw.choice(list(course))
        said = intended = draw.choice(exercise.responses)
        if not (right := draw.random() < 0.7):
            said = draw.choice([f"i am {intended.partition(' ')[2]}", f"i want {exercise.translations[0][:-1]}"])
        heard = (intended if draw.random() < 0.2 else said).split()
        if draw.random() < 0.4:
            heard[draw.randrange(len(heard))] = draw.choice(words)
        nbest = (Hypothesis(" ".join(heard)),)
        yield Answer(str(row), exercise.prompt, nbest, (), f"s{row % 20}", said, Label(right, True))


def test_many_transcripts_bring_a_second_opinion_that_is_stored(shop_course, said, monkeypatch, tmp_path):
    monkeypatch.setattr(training, "LEAST_TRANSCRIPTS", 500)
    answers = list(misheard_class(shop_course, 900))
    taught, fresh = answers[:600], answers[600:]
    untranscribed = Judge.train(shop_course, [replace(answer, transcription=None) for answer in taught])
    assert untranscribed.scorer.second_opinion is None

    judge = Judge.train(shop_course, taught)
    assert judge.scorer.second_opinion
    judge.save(tmp_path / "judge")
    verdicts = judge.judge(fresh)
    assert Judge.load(tmp_path / "judge", shop_course).judge(fresh) == verdicts
    right = [verdict.probability for verdict in verdicts if verdict.answer.label.language]
    wrong = [verdict.probability for verdict in verdicts if not verdict.answer.label.language]
    assert np.mean(right) > np.mean(wrong) + 0.3
    assert not judge.judge([said("i want three apples")])[0].accept


def test_a_confusion_is_likelier_if_it_was_seen_or_sounds_alike():
    confusions = Confusions.count([("a tea", "a tea", 20), ("a tea", "a car", 5), ("a bus", "a bus", 20)])
    fits = [confusions.log_likelihood("a tea", f"a {word}") for word in ("tea", "car", "tree", "sofa")]
    assert fits == sorted(set(fits), reverse=True)


def test_a_known_mistake_explains_its_garbled_form():
    precedents = Precedents({"p": {"i want a tea": 5}}, {"p": {"i become a tea": 2}}, Confusions({}, {}))
    like_wrong, like_right = (
        precedents.measures("p", heard, ["i want a tea"])["if wrong as before"]
        for heard in ("i become a tree", "i want a tree")
    )
    assert like_wrong > 0 > like_right


@given(st.lists(st.tuples(SENTENCES, SENTENCES, st.floats(0.1, 100)), max_size=4), SENTENCES, SENTENCES)
def test_any_counts_give_finite_measures(pairs, said, heard):
    precedents = Precedents({"p": {said: 1}}, {}, Confusions.count(pairs))
    for prompt in ("p", "new"):
        assert np.isfinite(list(precedents.measures(prompt, heard, ["a tea"]).values())).all()
