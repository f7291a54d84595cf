from callasr.corpora.kaldi_dirs import CorpusSettings
from callasr.corpora.speechocean762 import prepare
from callasr.formats.datadir import read_data_dir


def test_speakers_and_sentences_are_kept_apart(real_data, tmp_path):
    prepare(real_data / "speechocean762", tmp_path, CorpusSettings())
    train, dev, test, lm = (read_data_dir(tmp_path / name) for name in ("train", "dev", "test", "lm"))
    assert (len(train), len(dev)) == (2240, 260)
    assert {item.speaker for item in train}.isdisjoint(item.speaker for item in dev + test)
    assert {item.text for item in lm}.isdisjoint(item.text for item in dev + test)
    assert all(item.audio.is_file() for item in test)
