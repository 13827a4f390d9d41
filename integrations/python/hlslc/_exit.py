"""Lets the compiles that call back into Python finish before the interpreter does.

Before 3.14, Python ends a daemon thread by unwinding its stack, and the process aborts if that has frames of Rust.
"""

import atexit
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A callback that blocks for good must not keep the process alive.
_LONGEST_WAIT = 10.0

_compiling: list[threading.Thread] = []
_exiting: threading.Thread | None = None


@contextmanager
def delayed() -> Iterator[None]:
    """Delays the exit, or ends the calling thread if another has begun it."""
    thread = threading.current_thread()
    _compiling.append(thread)
    try:
        if _exiting not in (None, thread):
            raise SystemExit
        yield
    finally:
        _compiling.remove(thread)


@atexit.register
def _wait() -> None:
    global _exiting
    _exiting, deadline = threading.current_thread(), time.monotonic() + _LONGEST_WAIT
    # After a fork, the list may have threads of the parent.
    while any(thread.is_alive() for thread in _compiling.copy()) and time.monotonic() < deadline:
        time.sleep(0.001)
