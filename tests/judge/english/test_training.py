from pathlib import Path
from random import Random

import pytest

from callasr.cli.main import main
from callasr.judge.english.train.examples import HELD_OUT, TRAINING, read_examples
from callasr.judge.english.train.mistakes import nouns, order, verbs, words
from callasr.judge.english.train.mistakes.rule import Place
from callasr.judge.english.train.sentence import Sentence, spoken
from callasr.judge.english.train.usage import Usage
from callasr.judge.parsing import parse


def spoilt(rule, text):
    sentence = Sentence.from_parse(parse([text])[0])
    usage = Usage([sentence])
    changes = [
        change for at, word in enumerate(sentence) for change in rule(Place(sentence, at, word, usage, Random(0)))
    ]
    return {" ".join(spoken(sentence.uncontracted(change).changed(change))) for change in changes}


@pytest.mark.parametrize(
    ("rule", "text", "mistake"),
    [
        (verbs.agreement, "He doesn't eat fish.", "he don't eat fish"),
        (verbs.progressive, "She's painting a fence.", "she painting a fence"),
        (verbs.regularised, "We went home.", "we goed home"),
        (verbs.do_support, "Where does he live?", "where he lives"),
        (verbs.conditional, "We will stay if it rains.", "we will stay if it will rain"),
        (verbs.since_and_for, "I have lived here for five years.", "i have lived here since five years"),
        (nouns.uncountable, "I did my homework.", "i did my homeworks"),
        (nouns.comparison, "A horse is bigger than a dog.", "a horse is more big than a dog"),
        (order.question_order, "Do you know where the bank is?", "do you know where is the bank"),
        (words.calque, "I'm twelve years old.", "i have twelve years"),
    ],
)
def test_a_rule_makes_its_mistake(rule, text, mistake):
    assert mistake in spoilt(rule, text)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (verbs.agreement, "He puts it there."),  # "he put" is the past
        (verbs.agreement, "My family is here."),
        (verbs.agreement, "If only he was taller."),
        (verbs.regularised, "We learnt a song."),
        (verbs.tense_against_time, "We played tennis."),
        (nouns.missing_article, "I like the music."),
        (order.question_order, "Can you swim?"),
    ],
)
def test_a_rule_leaves_what_would_still_be_right(rule, text):
    assert spoilt(rule, text) == set()


def test_torch_and_the_graph_compute_the_same():
    import torch

    from callasr.judge.english.encoder import tagger_network
    from callasr.judge.english.train.network import Tagger
    from callasr.judge.english.weights import BUNDLED, read_weights
    from callasr.training.low_rank import adapters_of

    network, weights = tagger_network(), read_weights(BUNDLED)
    tagger = Tagger(len(network.tags), rank=len(weights["0.mix.down"]))
    prefixed = {name if name.startswith("head") else f"layers.{name}": value for name, value in weights.items()}
    assert prefixed.keys() == adapters_of(tagger).keys()
    tagger.load_state_dict({name: torch.from_numpy(value) for name, value in prefixed.items()}, strict=False)
    batch = [network.vocabulary.encode(text.split()) for text in ("she have a red bike", "we like our new school")]
    with torch.no_grad():
        logits = tagger(torch.from_numpy(network.vocabulary.vectors([tokens for tokens, _ in batch]))).numpy()
    for expected, (tokens, starts) in zip(logits, batch, strict=True):
        assert network.run(tokens)[starts, 0] == pytest.approx(expected[starts, 0], abs=0.5)


def test_the_recipes_steps(tmp_path):
    people, things = ("He", "She", "Tom", "Mary", "My aunt"), ("hat", "pen", "cake", "kite", "lamp", "drum")
    sentences = [f"{who} {does} a {thing}." for who in people for does in ("wants", "has") for thing in things]
    (tmp_path / "sentences.txt").write_text("\n".join(sentences))
    (tmp_path / "school.txt").write_text("# a comment\nI (am | was) at home.\n")
    config = tmp_path / "settings.yaml"
    config.write_text("grammar_examples: {examples: 60, held_out: 12, joined: 0}\ntagger: {rank: 2, fewest_uses: 1}\n")
    examples, tagger, results = tmp_path / "examples", tmp_path / "tagger.safetensors", tmp_path / "RESULTS.md"
    sheet = tmp_path / "answers.tsv"
    sheet.write_text(
        "Id\tPrompt\tRecResult\tlanguage\tmeaning\n"
        "a\tp\tI am here.\tcorrect\tcorrect\nb\tp\tI is here.\tincorrect\tcorrect\nc\tp\tNo.\tincorrect\tincorrect\n"
    )
    for step in (
        ["spoil-sentences", tmp_path / "sentences.txt", tmp_path / "school.txt", "-o", examples, "--config", config],
        ["train-tagger", examples, "-o", tagger, "--config", config],
        ["evaluate-tagger", tagger, examples, sheet, "-o", results],
    ):
        assert main(list(map(str, step))) == 0
    made = read_examples(examples / TRAINING)
    assert (len(made), len(read_examples(examples / HELD_OUT))) == (60, 12)
    assert all(bool(example.tags) == (example.text != example.right) for example in made)
    assert 15 < sum(bool(example.tags) for example in made) < 45
    assert "answers.tsv | 1 | 1 |" in results.read_text()


def test_too_few_sentences_are_refused(tmp_path, capsys):
    (tmp_path / "few.txt").write_text("I am here.\n")
    school = Path(__file__).parents[3] / "recipes/english/school.txt"
    assert main(["spoil-sentences", str(tmp_path / "few.txt"), str(school), "-o", str(tmp_path / "out")]) == 1
    assert "too few sentences" in capsys.readouterr().err
