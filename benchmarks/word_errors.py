"""Word error rates without a course, beside the peers'.

    python benchmarks/word_errors.py exp/word_errors DATA_DIR...

Each system's output stays in the first folder, and is decoded again only once you delete it.
"""

import argparse
from pathlib import Path

from callasr.cli.main import main as callasr
from callasr.metrics.wer import score_files
from callasr.papers.layout import grid

SYSTEMS = {
    "callasr": [],
    "callasr --fast": ["--fast"],
    "faster-whisper base.en": ["--recognizer", "whisper:base.en"],
    "parakeet-ctc-0.6b": ["--recognizer", "ctc:nvidia/parakeet-ctc-0.6b"],
    "faster-whisper small": ["--recognizer", "whisper:small"],
}


def word_error_rate(system: str, data: Path, exp: Path, nj: str) -> str:
    output = exp / system.replace(" ", "_") / data.name
    if not (output / "text").exists() and callasr(
        ["decode", str(data), "-o", str(output), "--nj", nj, *SYSTEMS[system]]
    ):
        raise SystemExit(1)
    return f"{score_files(data, output).total.wer:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("exp", type=Path, help="the folder for the outputs")
    parser.add_argument("data", type=Path, nargs="+", help="Kaldi data dirs with transcripts")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS), metavar="NAME")
    parser.add_argument("--nj", default="1")
    args = parser.parse_args()
    rows = [[name, *(word_error_rate(name, data, args.exp, args.nj) for data in args.data)] for name in args.systems]
    print(grid(["System", *(data.name for data in args.data)], rows, figures_right=True))


if __name__ == "__main__":
    main()
