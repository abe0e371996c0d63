"""Waiting for a file that another program holds."""

import time
from collections.abc import Callable
from contextlib import suppress

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


def patiently(action: Callable[[], object]) -> None:
    """Tries for two seconds, as on Windows a virus scanner holds each new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            action()
            return
        time.sleep(pause)
    action()
