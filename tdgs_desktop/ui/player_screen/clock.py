"""The time within an animation. No timer runs once it is over."""

from collections.abc import Callable
from math import inf

from PySide6.QtCore import QObject, QVariantAnimation


class Clock(QVariantAnimation):
    def __init__(self, parent: QObject, tick: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(lambda: self.running and tick())
        self.finished.connect(tick)

    @property
    def running(self) -> bool:
        return self.state() is not QVariantAnimation.State.Stopped

    @property
    def seconds(self) -> float:
        """Since it started. When it is not running, everything is long over."""
        return self.currentTime() / 1000 if self.running else inf

    @property
    def share(self) -> float:
        return progress(self.seconds, 0, self.duration() / 1000)

    def run(self, seconds: float) -> None:
        self.stop()
        if seconds:
            self.setDuration(round(1000 * seconds))
            self.start()


def progress(now: float, start: float, length: float) -> float:
    """From 0 at `start` to 1 after `length`."""
    return max(0, min(1, (now - start) / length)) if length else float(now >= start)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def slowing(share: float) -> float:
    return 1 - (1 - share) ** 3
