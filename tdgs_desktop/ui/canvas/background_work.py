"""Slow work on another thread, so that the window stays alive."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from tdgs_desktop.rules.core.refusal import Refusal

T = TypeVar("T")
POLL_MS = 15


def in_background(
    owner: QObject, work: Callable[[], T], then: Callable[[T], object], refused: Callable[[Refusal], object]
) -> None:
    """`then` or `refused` runs on the window's thread, unless `owner` has gone by that time."""
    pool = ThreadPoolExecutor(1)
    future, timer = pool.submit(work), QTimer(owner, interval=POLL_MS)
    pool.shutdown(wait=False)

    def look() -> None:
        if future.done():
            timer.stop()
            timer.deleteLater()
            try:
                result = future.result()
            except Refusal as refusal:
                refused(refusal)
            else:
                then(result)

    timer.timeout.connect(look)
    timer.start()
