"""Making sure that Ctrl-C ends a command, whatever code it falls into."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def ending_on_ctrl_c() -> Iterator[None]:
    """Python drops a KeyboardInterrupt inside a finaliser, and an import may turn one into another error."""
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed, report = False, sys.unraisablehook

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def on_dropped(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            sys.setprofile(interrupt_again)  # a new signal would be handled, and dropped, in this very function
        else:
            report(dropped)

    def interrupt_again(frame: FrameType, *_: object) -> None:
        if frame.f_code is not on_dropped.__code__:
            interrupt()  # Python removes a profile function that raises

    signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = on_dropped
    try:
        yield
    except Exception as error:
        if pressed:
            raise KeyboardInterrupt from error
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report
