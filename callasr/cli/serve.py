"""Serve the practice page and the HTTP API.

Nothing is stored or logged. With the environment variable CALLASR_TOKEN set, callers must give that token.
"""

import argparse
import os
from pathlib import Path

from callasr.cli._assessing import add_assessing_options
from callasr.cli._options import add_encoding_option, positive_int


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--course",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a course, which is read again when it is edited. Repeat it for several, or leave it out if each request "
        "brings its own responses",
    )
    add_assessing_options(parser, course=False)
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 takes a free one (default: 8000)")
    parser.add_argument(
        "--host", default="127.0.0.1", help="beyond loopback, CALLASR_TOKEN must be set (default: 127.0.0.1)"
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="URL",
        help="let the web app at this address, such as https://app.example, call the API. Repeat it for several",
    )
    parser.add_argument("--tls", type=Path, metavar="FILE", help="serve HTTPS with this PEM certificate and key")
    parser.add_argument(
        "--nj", type=positive_int, default=2, metavar="N", help="recordings to decode at once (default: 2)"
    )
    parser.add_argument("--text-only", action="store_true", help="judge typed answers only, without Kaldi or a model")
    add_encoding_option(parser)


def run(args: argparse.Namespace) -> None:
    from callasr.assessor import Assessor
    from callasr.server.courses import Courses
    from callasr.server.service import serve

    decoders, token = 0 if args.text_only else args.nj, os.environ.get("CALLASR_TOKEN") or None
    with Assessor(None, args.model, args.judge, args.strictness, decoders, args.fast) as assessor:
        serve(Courses(assessor, args.course, args.encoding), args.host, args.port, token, args.tls, args.allow_origin)
