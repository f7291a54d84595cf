import html
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callasr.cli.main import main
from callasr.formats.nbest import write_nbest
from callasr.formats.verdicts import read_verdicts, write_verdicts
from callasr.metrics.task import score_verdicts
from callasr.records import (
    Answer,
    Difference,
    Exercise,
    Feedback,
    Hypothesis,
    Label,
    PhoneScore,
    PronunciationScores,
    Utterance,
    Verdict,
    WordScore,
)
from callasr.report import researcher, teacher


def run(*arguments):
    return main(list(map(str, arguments)))


def verdict(name, probability, right=None):
    label = None if right is None else Label(right, right)
    answer = Answer(str(name), "Hallo", (Hypothesis("hello"),), label=label)
    return Verdict(answer, probability >= 0.5, probability, answer.nbest[0])


def text_of(path):
    return " ".join(re.sub(r"<[^>]+>", " ", path.read_text()).split())


def test_results_by_learner_prompt_and_mistake():
    def answered(learner, prompt, *mistakes):
        differences = tuple(Difference((0, 1), (0, 1), mistake) for mistake in mistakes)
        feedback = Feedback("language", "", "bill", "the bill", differences) if mistakes else None
        answer = Answer(learner + prompt, prompt, (Hypothesis("bill"),), speaker=learner)
        return Verdict(answer, not mistakes, 0.5, answer.nbest[0], feedback)

    verdicts = [answered("Anna", "a"), answered("Anna", "b", "article"), answered("Anna", "c")]
    verdicts += [
        answered("Ben", "a", "plural", "plural"),
        answered("Ben", "b", "article"),
        answered("Ben", "d", "article"),
    ]
    learners = [(group.name, group.accepted, group.answers, group.mistake) for group in teacher.by_learner(verdicts)]
    assert learners == [("Ben", 0, 3, "article"), ("Anna", 2, 3, "article")]
    assert [group.name for group in teacher.by_prompt(verdicts)] == ["b", "d", "a", "c"]
    assert [(mistake.name, mistake.count) for mistake in teacher.commonest_mistakes(verdicts)] == [
        ("article", 3),
        ("plural", 1),
    ]


@given(st.lists(st.tuples(st.sampled_from([0.1, 0.3, 0.5, 0.9]), st.booleans()), max_size=20))
def test_the_curve_passes_through_the_scores_at_each_threshold(rows):
    verdicts = [verdict(n, *row) for n, row in enumerate([(0.1, True), (0.3, False), (0.5, True), (0.9, False), *rows])]
    thresholds = (0.1, 0.3, 0.5, 0.9, 1)
    scores = [score_verdicts([replace(v, accept=v.probability >= least) for v in verdicts]) for least in thresholds]
    assert researcher.trade_off(verdicts) == [(score["CRej"], score["IRej"]) for score in scores]


def test_calibration_compares_probabilities_with_shares():
    found = researcher.calibration([verdict(1, 1.0, True), verdict(2, 0.9, False), verdict(3, 0.0, False)])
    assert [(one.probability, one.right, one.count) for one in found.bins] == [(0, 0, 1), (0.95, 0.5, 2)]
    assert found.error == pytest.approx(0.3)


@pytest.mark.parametrize(("right", "wrong", "marked"), [(716, 279, True), (5, 5, False), (3, 0, False)])
def test_published_systems_are_marked_on_their_own_set_only(tmp_path, right, wrong, marked):
    write_verdicts(tmp_path / "v.tsv", [verdict(n, n % 7 / 7, n < right) for n in range(right + wrong)])
    assert run("report", tmp_path / "v.tsv", "-o", tmp_path / "r.html") == 0
    assert "Calibration of v" in text_of(tmp_path / "r.html")
    assert ("(published)" in text_of(tmp_path / "r.html")) == marked


def test_a_recipes_folder(tmp_path):
    (tmp_path / "data" / "test").mkdir(parents=True)
    (tmp_path / "data" / "test" / "text").write_text("a a green scarf\nb red\n")
    for system, heard in [("gmm", "the grey scar"), ("dnn", "a grey scarf")]:
        (folder := tmp_path / "decode" / system).mkdir(parents=True)
        (folder / "text").write_text(f"a {heard}\nb red\n")
        write_nbest(folder / "nbest.tsv", [("a", (Hypothesis(heard),)), ("b", (Hypothesis("red"),))])
    (tmp_path / "RESULTS.md").write_text("|Voice|\n|-|\n|<script>x</script>|\n\n![chart](chart.png)\n")
    write_verdicts(tmp_path / "verdicts.tsv", [verdict("a", 0.9), verdict("b", 0.9)])
    (tmp_path / "gold.tsv").write_text("Id\tlanguage\tmeaning\na\tcorrect\tcorrect\nb\tincorrect\tincorrect\n")
    for _ in range(2):  # the first report is no input of the second
        assert run("report", tmp_path, "--gold", tmp_path / "gold.tsv", "-o", tmp_path / "report.html") == 0
    text = text_of(tmp_path / "report.html")
    for shown in ("dnn 25.00", "gmm 75.00", "confusions of dnn", "green → grey 1", "IRej below 0.25 1 0 0 0 1"):
        assert shown in text
    assert "<td>&lt;script&gt;x&lt;/script&gt;</td>" in (tmp_path / "report.html").read_text()
    assert "<img" not in (tmp_path / "report.html").read_text()

    assert run("report", folder, "-o", tmp_path / "alone.html") == 0
    assert "a a grey scarf" in text_of(tmp_path / "alone.html")


def test_an_input_is_not_overwritten_and_an_empty_folder_is_refused(tmp_path, capsys):
    assert run("report", tmp_path, "-o", tmp_path / "r.html") == 1
    assert "nothing to report" in capsys.readouterr().err
    write_verdicts(tmp_path / "verdicts.tsv", [verdict(1, 0.9)])
    assert run("report", tmp_path, "-o", tmp_path / "verdicts.tsv") == 1
    assert len(read_verdicts(tmp_path / "verdicts.tsv")) == 1


def test_a_sheet_without_probabilities_has_no_calibration(tmp_path):
    rows = ["Id Accept language meaning", "1 accept correct correct", "2 reject correct correct"]
    (tmp_path / "v.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    assert run("report", tmp_path / "v.tsv", "-o", tmp_path / "r.html") == 0
    assert "Against the labels" in text_of(tmp_path / "r.html")
    assert "Calibration" not in text_of(tmp_path / "r.html")


def test_the_word_error_rate_is_that_of_callasr_wer(tmp_path, capsys):
    rows = ["Id,Accept,RecResult,OneBest,Transcription", "1,accept,forty one keys,forty on key,forty-one keys"]
    (tmp_path / "v.csv").write_text("\n".join([*rows, "2,reject,the colour red,,the color red please"]))
    assert run("wer", tmp_path / "v.csv", tmp_path / "v.csv") == 0
    rate = re.search(r"%WER (\S+)", capsys.readouterr().out)[1]
    assert run("report", tmp_path / "v.csv", "-o", tmp_path / "r.html") == 0
    assert f"Not decoded v {rate}" in text_of(tmp_path / "r.html")
    assert "callasr wer --spelling written" in text_of(tmp_path / "r.html")


def test_exercises_that_share_a_prompt_are_counted_apart():
    verdicts = [verdict(name, probability) for name, probability in [("cat", 0.1), ("dog", 0.9)]]
    verdicts = [replace(v, answer=replace(v.answer, exercise=Exercise("Hallo", (), id=v.answer.id))) for v in verdicts]
    assert [(group.name, group.accepted) for group in teacher.by_prompt(verdicts)] == [
        ("Hallo (cat)", 0),
        ("Hallo (dog)", 1),
    ]


def spoken_by(learner, number, word, **phones):
    scored = tuple(PhoneScore(phone, 0, 0, score) for phone, score in phones.items())
    scores = PronunciationScores(7, 7, 7, 7, (WordScore(word, 0, 0, 4, scored, marked=True),), 100)
    heard = Hypothesis(word, pronunciation=scores)
    return Verdict(Answer(f"{learner}{number}", "Hallo", (heard,), speaker=learner), True, 0.9, heard)


def test_the_weakest_sounds_of_the_class_and_of_each_learner(tmp_path):
    verdicts = [spoken_by("Anna", number, "three", TH=0.5, R=2, IY=2) for number in range(3)]
    verdicts += [spoken_by("Ben", number, "very", V=1.0, R=2, IY=2) for number in range(4)]
    write_verdicts(tmp_path / "v.tsv", verdicts)
    assert run("report", tmp_path / "v.tsv", "-o", tmp_path / "r.html", "--learners", tmp_path / "sheets") == 0
    report, anna = (html.unescape(text_of(tmp_path / name)) for name in ("r.html", "sheets/Anna.html"))
    assert '/θ/, the "th" in "think" 0.5 of 2 3 times three /v/' in report
    assert "Anna 3 of 3 /θ/" in report
    assert "Ben 4 of 4 /v/" in report
    assert 'Sounds to practise /θ/, the "th" in "think". Try: three' in anna
    assert anna.count("Practise three : /θ/") == 3
    assert "/v/" not in anna


def test_each_learner_gets_a_file_with_nobody_else_in_it(examples, tmp_path):
    names = ["Zoë O'Neil-Ruiz", "ZOË O'NEIL-RUIZ", "../प्रिया", "x" * 300]
    verdicts = [spoken_by(name, 1, "hello", HH=2) for name in names]
    files = sorted((examples / "recordings").glob("*/*.opus"))
    write_verdicts(
        tmp_path / "v.tsv",
        verdicts,
        {v.answer.id: Utterance("", file) for v, file in zip(verdicts, files, strict=True)},
    )
    assert run("report", tmp_path / "v.tsv", "-o", tmp_path / "r.html", "--learners", tmp_path / "sheets") == 0
    pages = [html.unescape(path.read_text()) for path in (tmp_path / "sheets").glob("*.html")]
    assert sorted([name for name in names if name in page] for page in pages) == sorted([name] for name in names)
    clips = [re.findall(r"data:audio/mpeg[^\"]*", page) for page in pages]
    assert [len(found) for found in clips] == [1] * 4
    assert len({found[0] for found in clips}) == 4
