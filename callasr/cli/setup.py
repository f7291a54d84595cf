"""Download and build all that the defaults need. After this, callasr works without a network.

The cache can then be copied to another machine: set CALLASR_CACHE there to the copy.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from callasr.errors import CallasrError
from callasr.progress import log

_MODELS = ("openai/whisper-base.en", "nvidia/parakeet-ctc-0.6b", "cross-encoder/nli-deberta-v3-small")
_KALDI_BYTES = 60e6
_CACHE_BYTES = 2e9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    purpose = "also prepare this course, so that its first answer is quick; may be repeated"
    parser.add_argument("--course", type=Path, action="append", default=[], metavar="FILE", help=purpose)


def run(args: argparse.Namespace) -> None:
    from callasr.asr.recognizer import Recognizer
    from callasr.assessor import Assessor
    from callasr.cache import cache_folder, can_write
    from callasr.course import Course
    from callasr.hub import PINS
    from callasr.judge.english.encoder import prepare as prepare_english
    from callasr.kaldi.locate import search_path

    def prepare_recogniser() -> None:
        with Recognizer() as recognizer:
            recognizer.warm_up()

    def prepare_course(course: Course) -> None:
        with Assessor(course) as assessor:
            assessor.warm_up()

    courses, folder = [Course.load(path) for path in args.course], cache_folder()
    if not can_write(folder):
        raise CallasrError(f"{folder} is read-only. Set CALLASR_CACHE to a folder that you can write to.")
    download = _KALDI_BYTES + sum(PINS[model].weights_size or 0 for model in _MODELS)
    log.info(f"This downloads up to {download / 1e9:.1f} GB, and builds about {_CACHE_BYTES / 1e9:.0f} GB in {folder}.")
    steps: list[tuple[str, Callable[[], object]]] = [
        ("Kaldi", search_path),
        ("The recogniser", prepare_recogniser),
        ("The judge", prepare_english),
        ("A trial run", partial(prepare_course, Course([]))),
    ]
    steps += [(str(path), partial(prepare_course, course)) for path, course in zip(args.course, courses, strict=True)]
    for number, (name, prepare) in enumerate(steps, 1):
        log.info(f"[{number}/{len(steps)}] {name}")
        prepare()
    log.info(f"Ready. For a machine without a network, copy {folder} and set CALLASR_CACHE there to the copy.")
