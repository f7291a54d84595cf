import csv

import numpy as np
import soundfile
from praatio.textgrid import openTextgrid

from callasr.cli.main import main

TABLE = "i would like a table for two people"


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_each_row_is_scored_against_its_text_recognised_or_named(tmp_path, spoken, capsys):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(16000), 16000)
    sheet = {
        "read": (spoken[TABLE], "I would like a big table for people."),
        "../free": (spoken[TABLE], ""),
        "other": (spoken[TABLE], "Where does this train go?"),
        "quiet": ("quiet.wav", "Hello"),
        "broken": ("in.tsv", "Hello"),
    }
    lines = [f"{name}\t{file}\t{text}\n" for name, (file, text) in sheet.items()]
    (tmp_path / "in.tsv").write_text("Id\tWavfile\tTranscription\n" + "".join(lines))
    out = tmp_path / "out"
    assert main(["pronounce", str(tmp_path / "in.tsv"), "-o", str(out)]) == 1
    assert "other is not scored: the text does not match" in capsys.readouterr().err
    assert [row["Id"] for row in rows(out / "unscored.tsv")] == ["other", "quiet", "broken"]

    read, free = rows(out / "scores.tsv")
    assert 7 < float(read["Total"]) < float(free["Total"]) <= 10
    words = [(row["WordIndex"], row["Word"], row["Status"]) for row in rows(out / "words.tsv") if row["Id"] == "read"]
    assert words[4:] == [
        ("4", "big", "skipped"),
        ("5", "table", "said"),
        ("6", "for", "said"),
        ("", "two", "added"),
        ("7", "people", "said"),
    ]
    phones = [row for row in rows(out / "phones.tsv") if row["Id"] == "read"]
    assert [(row["Phone"], row["Score"]) for row in phones if row["WordIndex"] == "4"] == [
        (p, "0.0") for p in ("B", "IH", "G")
    ]

    grid = openTextgrid(str(out / "textgrids/read.TextGrid"), includeEmptyIntervals=False)
    assert grid.maxTimestamp == soundfile.info(spoken[TABLE]).duration
    assert " ".join(word.label for word in grid.getTier("words").entries) == TABLE
    for level in ("words", "phones"):
        ctm = [line.split()[2:] for line in (out / f"{level}.ctm").read_text().splitlines() if line.startswith("read ")]
        timed = [(float(start), round(float(start) + float(length), 2), label) for start, length, label in ctm]
        assert list(map(tuple, grid.getTier(level).entries)) == timed
    assert len(list(out.glob("textgrids/*.TextGrid"))) == 2


def test_one_text_serves_recordings_that_have_none(tmp_path, spoken):
    assert main(["pronounce", str(spoken[TABLE]), "--text", TABLE.replace("table", "cable"), "-o", str(tmp_path)]) == 0
    assert [row["Word"] for row in rows(tmp_path / "words.tsv") if row["Marked"] == "yes"] == ["cable"]
