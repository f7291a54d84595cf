"""The `callasr` command.

Each public module of this package and of `steps` is a subcommand. Its docstring is the help, `add_arguments(parser)`
declares the arguments and `run(args)` does the work and may return an exit status.
Heavy imports stand inside `run`.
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

from callasr.cli._interrupts import ending_on_ctrl_c
from callasr.errors import CallasrError
from callasr.progress import log

_FIRST = ["assess", "report", "serve", "check"]  # in the help


def _commands(package: str) -> dict[str, str]:
    """The module of each command in the package, by the command's name."""
    found = pkgutil.iter_modules(import_module(package).__path__)
    names = [m.name for m in found if not m.ispkg and m.name != "main" and not m.name.startswith("_")]
    return {name.replace("_", "-"): f"{package}.{name}" for name in names}


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    """With only the command that is asked for, or else with those that users call."""
    everyday, steps = _commands("callasr.cli"), _commands("callasr.cli.steps")
    modules = everyday | steps
    parser = argparse.ArgumentParser(
        prog="callasr",
        description="Speech recognition and scoring for spoken language practice.",
        epilog="`callasr COMMAND --help` lists a command's options. The recipes' steps are in docs/commands.md.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in [name for name in arguments[:1] if name in modules] or dict.fromkeys([*_FIRST, *everyday]):
        module = import_module(modules[name])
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
        with ending_on_ctrl_c():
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
