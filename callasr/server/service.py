"""Running the service: it listens at once, and reports ready when its models are warm."""

import logging
import re
import socket
import threading
from pathlib import Path

import uvicorn

from callasr.assessor import Assessor
from callasr.errors import CallasrError
from callasr.progress import log
from callasr.server.app import create_app
from callasr.server.gate import is_loopback

_SHORTEST_TOKEN = 12


def _check_token(host: str, token: str | None) -> None:
    advice = "Set CALLASR_TOKEN, for example to the output of: openssl rand -hex 16"
    if token is None and not is_loopback(host):
        raise CallasrError(f"other machines could reach --host {host}, so it needs a token. {advice}")
    if token is not None and not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},}}", token):
        raise CallasrError(f"the token needs {_SHORTEST_TOKEN} or more ASCII characters, and no spaces. {advice}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CallasrError(f"cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply on a kept connection waits 40 ms
    return listener


def serve(assessor: Assessor, host: str, port: int, token: str | None = None, tls: Path | None = None) -> None:
    """Answer requests until interrupted. `tls` is a PEM file that holds a certificate and its key."""
    _check_token(host, token)
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes malformed uploads
    warm = threading.Event()
    config = uvicorn.Config(create_app(assessor, warm, token), log_level="error", access_log=False, ssl_certfile=tls)
    try:
        config.load()
    except OSError as error:
        raise CallasrError(f"{tls}: this is not a PEM file with a certificate and its key ({error}).") from None
    server = uvicorn.Server(config)
    failures: list[Exception] = []

    def warm_up(address: str) -> None:
        try:
            assessor.warm_up()
        except Exception as error:
            failures.append(error)
            server.should_exit = True
        else:
            warm.set()
            log.info("Ready at %s (Ctrl-C stops it)", address)

    with _listen(host, port) as listener:
        name = f"[{host}]" if ":" in host else host
        address = f"{'https' if tls else 'http'}://{name}:{listener.getsockname()[1]}/"
        log.info("Loading the models")
        threading.Thread(target=warm_up, args=[address], daemon=True).start()
        server.run([listener])
    if failures:
        raise failures[0]
