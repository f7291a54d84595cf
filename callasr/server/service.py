"""Running the service: it listens at once, and reports ready when its models are warm."""

import logging
import re
import socket
import threading
from collections.abc import Sequence
from pathlib import Path

import uvicorn

from callasr.errors import CallasrError
from callasr.progress import log
from callasr.server.app import create_app
from callasr.server.courses import Courses
from callasr.server.gate import is_loopback

_SHORTEST_TOKEN = 12


def _check_token(host: str, token: str | None) -> None:
    advice = "Set CALLASR_TOKEN, for example to the output of: openssl rand -hex 16"
    if token is None and not is_loopback(host):
        raise CallasrError(f"other machines could reach --host {host}, so it needs a token. {advice}")
    if token is not None and not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", token):
        raise CallasrError(f"the token needs {_SHORTEST_TOKEN} or more ASCII characters, and no spaces. {advice}")


def _origin(address: str) -> str:
    """As a browser sends it."""
    match = re.fullmatch(r"([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]+)?/?", address.lower())
    if not match:
        raise CallasrError(f"--allow-origin {address} is not one web app's origin. Write it as https://app.example.")
    scheme, host, port = match.groups("")
    return f"{scheme}://{host}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CallasrError(f"cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply on a kept connection waits 40 ms
    return listener


def serve(
    courses: Courses,
    host: str,
    port: int,
    token: str | None = None,
    tls: Path | None = None,
    origins: Sequence[str] = (),
) -> None:
    """Answer requests until interrupted. `tls` is a PEM file that holds a certificate and its key."""
    _check_token(host, token)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes malformed uploads
    warm, stopped = threading.Event(), threading.Event()
    app = create_app(courses, warm, token, list(map(_origin, origins)))
    config = uvicorn.Config(app, log_level="error", access_log=False, ssl_certfile=tls)
    try:
        config.load()
    except OSError as error:
        raise CallasrError(f"{tls}: this is not a PEM file with a certificate and its key ({error}).") from None
    server = uvicorn.Server(config)
    failures: list[Exception] = []

    def warm_up_and_watch(address: str) -> None:
        try:
            courses.warm_up()
        except Exception as error:
            failures.append(error)
            server.should_exit = True
        else:
            warm.set()
            log.info("Ready at %s (Ctrl-C stops it)", address)
            courses.watch(stopped)

    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        address = f"{'https' if tls else 'http'}://{name}:{listener.getsockname()[1]}/"
        log.info("Loading the models")
        threading.Thread(target=warm_up_and_watch, args=[address], daemon=True).start()
        try:
            server.run([listener])
        finally:
            stopped.set()
    if failures:
        raise failures[0]
