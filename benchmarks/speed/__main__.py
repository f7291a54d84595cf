"""Measure speed and memory beside the peers', and write the tables into docs/benchmarks.md.

    python benchmarks/speed SPEECHOCEAN762

Each part's table is written as soon as it is measured. `waiting` gives wall times and needs an idle machine. The
other parts give CPU times.
"""

import argparse
import tempfile
from pathlib import Path

import decoding
import scaling
import scoring
import waiting
from page import Page, machine
from workbench import Workbench

from callasr.cli._options import positive_int

PARTS = {"decoding": decoding, "waiting": waiting, "scoring": scoring, "scaling": scaling}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="speechocean762's folder")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--page", type=Path, default=Path(__file__).parents[2] / "docs/benchmarks.md")
    parser.add_argument("--shrink", type=positive_int, default=1, metavar="N", help="a trial: divide all sizes by N")
    args = parser.parse_args()
    page = Page(args.page, args.only)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Workbench(args.corpus.resolve(), Path(scratch), args.shrink)
        for name in args.only:
            section = f"{PARTS[name].measure(bench)}\n\n{machine(PARTS[name].LIBRARIES)}"
            print(f"\n{section}\n", flush=True)
            page.replace(name, section)


if __name__ == "__main__":
    main()
