"""An encounter's log in words, read backwards a page at a time so that a long one holds nothing up."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.events import LogLine, Topic, changes_of
from tdgs_desktop.rules.views.log import details_of, text_of, topic_of
from tdgs_desktop.rules.views.wording.gists import Gist, gathered, gist_of, told
from tdgs_desktop.workspace.workspace import Workspace

PAGE = 150


class WordedLine(NamedTuple):
    id: int
    topic: Topic
    text: str
    details: tuple[str, ...]
    heals: bool
    folded: str  # All its words, to search in.
    gist: Gist
    time: int | None

    def matches(self, wanted: str, topic: Topic | None) -> bool:
        return wanted in self.folded and topic in (None, self.topic)


def worded(line: LogLine) -> WordedLine:
    text, details, gist = text_of(line.event), details_of(line.event), gist_of(line.event)
    heals = any(change.hp > 0 for change in changes_of(line.event))
    folded = "\n".join((text, *details, gist.start)).casefold()
    return WordedLine(line.id, topic_of(line.event), text, details, heals, folded, gist, line.time)


class Happening(NamedTuple):
    """An event, with those that came of it: a hit, its damage and a death."""

    lines: list[WordedLine]
    text: str
    details: tuple[str, ...]

    @property
    def id(self) -> int:
        return self.lines[0].id


def happenings(lines: Iterable[WordedLine]) -> Iterator[Happening]:
    for group in gathered((line, line.gist, line.time) for line in lines):
        text = told([each.gist for each in group]) if group[1:] or group[0].details else ""
        words = tuple(words for each in group for words in (each.text, *each.details))
        yield Happening(group, text, words) if text else Happening(group, words[0], words[1:])


class WordedLog:
    """The lines that have been read so far, newest first."""

    def __init__(self, workspace: Workspace, encounter_id: Id | None) -> None:
        self._workspace, self._encounter_id = workspace, encounter_id
        self._lines = deque[WordedLine]()
        self.complete = encounter_id is None

    def read_page(self) -> list[WordedLine]:
        """Reads the next older lines, and returns them."""
        before = self._lines[-1].id if self._lines else None
        page = [] if self.complete else self._workspace.log(self._encounter_id, PAGE, before)
        self.complete = len(page) < PAGE
        self._lines += (older := [worded(line) for line in reversed(page)])
        return older

    def add(self, lines: Iterable[LogLine]) -> list[WordedLine]:
        """Takes those new lines that are this encounter's, and returns them, oldest first."""
        new = [worded(x) for x in lines if self._encounter_id and x.event.encounter_id == self._encounter_id]
        self._lines.extendleft(new)
        # What an evening adds is forgotten again, unless a search has read further back than that.
        if len(self._lines) - len(new) <= 2 * PAGE < len(self._lines):
            self._lines, self.complete = deque(islice(self._lines, PAGE)), False
        return new

    def latest(self, wanted: str, topic: Topic | None) -> list[WordedLine]:
        """A page of the latest lines that match, oldest first."""
        found = (x for x in self._lines if x.matches(wanted, topic))
        return list(islice(found, PAGE))[::-1]
