"""How far are `pronounce`'s word times from those of a speaker-adapted GMM, which has frames of 10 ms?

./run.sh speechocean762 --stop-stage 2 --exp EXP
callasr pronounce EXP/data/test -o OUT
python benchmarks/word_times.py EXP/gmm/sat EXP/mfcc/test OUT/words.tsv
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np

from callasr.asr.phone_ids import PHONES, begins_word
from callasr.asr.train.gmm.features import FRAME_SECONDS, MODEL, read_shards
from callasr.asr.train.gmm.workspace import open_workspace
from callasr.jobs import Jobs


def word_spans(phones_and_lengths: str) -> list[tuple[float, float]]:
    """From a line of `ali-to-phones --write-lengths`."""
    phones, lengths = zip(*(map(int, pair.split()) for pair in phones_and_lengths.split(";")), strict=True)
    times = [frame * FRAME_SECONDS for frame in accumulate(lengths, initial=0)]
    starts = [times[at] for at, phone in enumerate(phones) if begins_word(phone)]
    ends = [times[at + 1] for at, phone in enumerate(phones) if PHONES[phone].endswith(("_E", "_S"))]
    return list(zip(starts, ends, strict=True))


def gmm_times(gmm: Path, mfcc: Path) -> Iterator[tuple[str, list[tuple[float, float]]]]:
    with tempfile.TemporaryDirectory() as folder, open_workspace(Path(folder), read_shards(mfcc), Jobs(1)) as work:
        work.write_transcripts({}, every=1)
        work.align_afresh(gmm)
        for part in work.parts:
            ids = {entry.key: entry.id for entry in part.shard.entries}
            table = work.run("ali-to-phones", "--write-lengths", gmm / MODEL, part.ark("ali"), "ark,t:-")
            for key, phones in (line.split(maxsplit=1) for line in table.decode().splitlines()):
                yield ids[key], word_spans(phones)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("gmm", "mfcc", "words"):
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    args = parser.parse_args()
    ours = defaultdict(dict)
    with args.words.open(newline="", encoding="utf-8") as file:
        for row in (row for row in csv.DictReader(file, delimiter="\t") if row["Status"] == "said"):
            ours[row["Id"]][int(row["WordIndex"])] = float(row["Start"]), float(row["End"])
    pairs = [(times, spans[at]) for name, spans in gmm_times(args.gmm, args.mfcc) for at, times in ours[name].items()]
    differences = 1000 * np.abs(np.diff(pairs, axis=1))[:, 0]
    for name, values in {"Starts": differences[:, 0], "Ends": differences[:, 1], "Both": differences}.items():
        median, most = np.percentile(values, [50, 90])
        print(f"{name} of {len(pairs):,} words: median {median:.0f} ms, nine in ten within {most:.0f} ms")


if __name__ == "__main__":
    main()
