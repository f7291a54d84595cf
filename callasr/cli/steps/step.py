"""Run a command for a recipe, unless its code, inputs, settings and output are unchanged since it last ran."""

import argparse
import logging
import os
import shlex
import time
from pathlib import Path

from callasr.errors import CallasrError
from callasr.progress import log

_NO_EFFECT_ON_OUTPUT = {"run", "output", "nj", "scheduler"}
_BUNDLED_MANIFEST = Path(__file__).parents[2] / "asr/bundled/model.json"  # importing the model would slow every step


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--log-dir", type=Path, required=True, metavar="DIR", help="where the step's log is written")
    parser.add_argument("--stage", type=int, metavar="N", help="the recipe's stage, for messages that name it")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="a callasr command that has -o")


def run(args: argparse.Namespace) -> int:
    from callasr.cache.source import source_digest
    from callasr.cli.main import parse
    from callasr.hub import PINS
    from callasr.stages import Stamp

    inner = parse(args.command)
    if getattr(inner, "output", None) is None:
        raise CallasrError("a step needs a command with -o.")
    arguments = {name: value for name, value in vars(inner).items() if name not in _NO_EFFECT_ON_OUTPUT}
    arguments["code"] = args.command[0], source_digest(inner.run), PINS
    if getattr(inner, "model", "") is None or getattr(inner, "second_listener", False):
        arguments["bundled"] = _BUNDLED_MANIFEST.read_text()
    stamp = Stamp(args.log_dir.parent, args.stage, inner.output, arguments)
    if stamp.is_current():
        log.info(f"{inner.output} is up to date")
        return 0
    args.log_dir.mkdir(parents=True, exist_ok=True)
    name = os.path.relpath(inner.output, args.log_dir.parent).replace(os.sep, ".").lstrip(".")
    handler = logging.FileHandler(args.log_dir / f"{name}.log", "w", "utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.info(f"callasr {shlex.join(args.command)}")
    started = time.monotonic()
    try:
        status: int = inner.run(inner) or 0
        if not status:
            stamp.record()
            log.info(f"Wrote {inner.output} in {time.monotonic() - started:.0f} s")
        return status
    except BaseException as error:
        handler.handle(logging.makeLogRecord({"msg": f"{type(error).__name__}: {error}"}))
        raise
    finally:
        log.removeHandler(handler)
        handler.close()
