"""How long work says how far it has come, and is cancelled. Unless it is being watched, neither happens."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Cancelled(BaseException):
    """The user has called the work off. It is no `Exception`, so that no reader takes it for a fault."""


class Progress:
    """What one piece of work and its watcher share, across threads."""

    def __init__(self) -> None:
        self.stage = ("", 0, 0)  # What is being done, how many parts are done, and of how many if known.
        self.cancelled = False

    def watch(self, work: Callable[[], T]) -> T:
        token = _watcher.set(self)
        try:
            return work()
        finally:
            _watcher.reset(token)


_watcher: ContextVar[Progress | None] = ContextVar("watcher", default=None)


def report(doing: str, done: int = 0, total: int = 0) -> None:
    """Says what is being done. It may raise `Cancelled`, so it belongs only where stopping loses nothing."""
    if progress := _watcher.get():
        if progress.cancelled:
            raise Cancelled
        progress.stage = (doing, done, total)


def tracked(doing: str, items: Collection[T]) -> Iterator[T]:
    """The items, with a `report` before each."""
    for done, item in enumerate(items):
        report(doing, done, len(items))
        yield item
