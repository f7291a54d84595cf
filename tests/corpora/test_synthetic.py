from callasr.cli.main import main
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.records import Utterance
from callasr.text.mistakes import likely_mistakes

SENTENCE = "the cats are in my garden"


def spoken(folder, examples, settings):
    recording = examples / "recordings/Anna/frag_die_rechnung.opus"
    write_data_dir(folder / "corpus", [Utterance("one", recording, text=SENTENCE)])
    (folder / "settings.yaml").write_text(f"synthetic: {{from_corpus: 4, {settings}}}")
    arguments = ["--corpus", folder / "corpus", "--config", folder / "settings.yaml", "-o", folder / "spoken"]
    assert main(["prepare-synthetic", *map(str, arguments)]) == 0
    return [utterance.text for utterance in read_data_dir(folder / "spoken")]


def test_a_share_of_a_corpuss_sentences_get_a_mistake(tmp_path, examples):
    texts = spoken(tmp_path, examples, "mistaken: 0.5")
    assert (texts.count(SENTENCE), sum(text in likely_mistakes(SENTENCE) for text in texts)) == (2, 2)


def test_only_content_words_are_swapped(tmp_path, examples):
    for text in spoken(tmp_path, examples, "swapped: 1"):
        assert [word in SENTENCE.split() for word in text.split()] == [True, False, True, True, True, False]


def test_drawing_on_no_corpus_is_an_error(tmp_path, capsys):
    (tmp_path / "settings.yaml").write_text("synthetic: {from_corpus: 4}")
    assert main(["prepare-synthetic", "--config", str(tmp_path / "settings.yaml"), "-o", str(tmp_path / "out")]) == 1
    assert "--corpus" in capsys.readouterr().err
