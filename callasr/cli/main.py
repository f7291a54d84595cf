"""The `callasr` command.

Each public module of this package is a subcommand. Its docstring is the help, `add_arguments(parser)` declares the
arguments and `run(args)` does the work and may return an exit status. Heavy imports stand inside `run`.
"""

import argparse
import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from callasr.errors import CallasrError
from callasr.progress import log

_EVERYDAY = ["assess", "report", "serve", "check", "decode", "wer", "train-judge", "score", "adapt"]


def _command_names() -> list[str]:
    """The everyday commands, then the recipes' steps."""
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names = [name.replace("_", "-") for name in modules if name != "main" and not name.startswith("_")]
    return [*_EVERYDAY, *(name for name in names if name not in _EVERYDAY)]


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """With only the command that is asked for, or else with all of them."""
    names = _command_names()
    parser = argparse.ArgumentParser(
        prog="callasr",
        description="Speech recognition and scoring for spoken language practice.",
        epilog=f"The commands after {_EVERYDAY[-1]} are the steps of the recipes, which run.sh calls. "
        "`callasr COMMAND --help` lists a command's options.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [name for name in names if name in arguments[:1]] or names:
        module = import_module(f"callasr.cli.{name.replace('-', '_')}")
        description = module.__doc__ or ""
        command = commands.add_parser(name, help=description.partition("\n")[0], description=description)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _paths(value: object) -> list[Path]:
    if isinstance(value, list | tuple):
        return [path for item in value for path in _paths(item)]
    return [value] if isinstance(value, Path) else []


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The command's arguments, once it is clear that its output would replace none of the others."""
    args = _parser(arguments).parse_args(arguments)
    others = vars(args).copy()
    if output := others.pop("output", None):
        from callasr.files import refuse_overwriting

        refuse_overwriting(output, _paths(list(others.values())))
    return args


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for ids that the terminal's encoding lacks
    # Work is spread over processes. numpy's idle threads would spin, and can double the CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # spares the exit a last collection over every library's objects
    handler = logging.StreamHandler()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        args = parse(sys.argv[1:] if arguments is None else arguments)
        return args.run(args) or 0
    except BrokenPipeError:
        return 141
    except (CallasrError, OSError) as error:
        print(f"callasr: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("callasr: interrupted", file=sys.stderr)
        return 130
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)
        log.propagate = True
