"""The program that a local worker runs: it answers its parent's calls, and ends when the parent does."""

import logging
import os
import pickle
import signal
import sys
import threading
import traceback
from multiprocessing.connection import Connection

from callasr.progress import log


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


def _answer(request: bytes) -> bytes:
    try:
        function, item = pickle.loads(request)
        return pickle.dumps((function(item), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def main(descriptor: int, log_level: int) -> None:
    threading.Thread(target=_end_with_parent, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.set_inheritable(descriptor, False)  # a child that held it open would hide this worker's death
    log.addHandler(logging.StreamHandler())
    log.setLevel(log_level)
    with Connection(descriptor) as parent:
        try:
            while True:
                parent.send_bytes(_answer(parent.recv_bytes()))
        except (EOFError, ConnectionError):
            return


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
