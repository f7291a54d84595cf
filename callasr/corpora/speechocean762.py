"""speechocean762 (Zhang et al. 2021): English read by Mandarin-speaking children and adults."""

from pathlib import Path

from callasr.corpora.kaldi_dirs import CorpusSettings
from callasr.errors import InputError
from callasr.formats.datadir import read_data_dir, write_data_dir
from callasr.text.normalise import normalise

_ADULT_AGE = 18


def prepare(corpus: Path, folder: Path, settings: CorpusSettings) -> None:
    """Write the data dirs train, dev and test, the LM's text and the vocabulary. Dev has every age."""
    if not (corpus / "train/wav.scp").is_file():
        raise InputError("no train/wav.scp here. Name speechocean762's folder (openslr.org/101) with --data.", corpus)
    training, test = read_data_dir(corpus / "train"), read_data_dir(corpus / "test")
    ages = _ages(corpus / "train")
    held_out = sorted(ages, key=lambda speaker: (ages[speaker], speaker))[:: -settings.held_out_every]
    train = [utterance for utterance in training if utterance.speaker not in held_out]
    dev = [utterance for utterance in training if utterance.speaker in held_out]
    # The open condition: a few sentences were read in more than one set, and no LM may hold those.
    scored = {utterance.text for utterance in dev + test}
    sets = {"train": train, "dev": dev, "test": test, "lm": [u for u in train if u.text not in scored]}
    for name, utterances in sets.items():
        write_data_dir(folder / name, utterances)
    groups = {speaker: "adults" if age >= _ADULT_AGE else "children" for speaker, age in _ages(corpus / "test").items()}
    (folder / "test/spk2group").write_text("".join(f"{speaker} {group}\n" for speaker, group in sorted(groups.items())))
    entries = (corpus / "resource/lexicon.txt").read_text("utf-8").splitlines()
    words = {word for entry in entries if entry.strip() for word in normalise(entry.split()[0]).split()}
    (folder / "vocabulary.txt").write_text("".join(f"{word}\n" for word in sorted(words)), "utf-8")


def _ages(data_dir: Path) -> dict[str, int]:
    fields = (data_dir / "spk2age").read_text("utf-8").split()
    return dict(zip(fields[0::2], map(int, fields[1::2]), strict=True))
