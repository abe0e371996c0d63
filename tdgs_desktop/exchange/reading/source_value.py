"""A value as a file gave it, with its place. Reading goes on past a problem, so that all come at once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from tdgs_desktop.exchange.reading import words
from tdgs_desktop.rules.core.refusal import Refusal

T = TypeVar("T")
D = TypeVar("D")
E = TypeVar("E", bound=StrEnum)
UNKNOWN_FIELD = "This name is not known, so it was left out."


class Place(NamedTuple):
    file: str
    line: int | None = None
    field: str = ""
    sheet: str = ""

    @property
    def position(self) -> str:
        line = f"{'row' if self.sheet else 'line'} {self.line}" if self.line else ""
        return ", ".join(filter(None, (self.sheet and f"sheet {self.sheet}", line, self.field)))

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.file, self.position)))


class ImportMessage(NamedTuple):
    place: Place
    text: str

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


@dataclass
class ImportMessages:
    problems: list[ImportMessage] = field(default_factory=list)  # Any one of them stops the import.
    notes: list[ImportMessage] = field(default_factory=list)  # What was passed over or assumed.

    def problem(self, place: Place, text: str) -> None:
        self.problems.append(ImportMessage(place, text))

    def note(self, place: Place, text: str) -> None:
        self.notes.append(ImportMessage(place, text))


class Unreadable(Refusal):
    """Raised when nothing more can be read from a file."""

    def __init__(self, place: Place, text: str) -> None:
        self.message = ImportMessage(place, text)
        super().__init__(str(self.message))


@dataclass(slots=True)
class SourceValue:
    value: Any  # A scalar, a list of `SourceValue`, or a dict of them by the key as it was written.
    place: Place
    messages: ImportMessages

    @property
    def blank(self) -> bool:
        return self.value is None or (isinstance(self.value, str) and not self.value.strip())

    def problem(self, text: str) -> None:
        self.messages.problem(self.place, text)

    def note(self, text: str) -> None:
        self.messages.note(self.place, text)

    def holding(self, value: Any) -> "SourceValue":
        return SourceValue(value, self.place, self.messages)

    def read(self, parse: Callable[[Any], T], default: D) -> T | D:
        """The parsed value, or `default` if it is blank or cannot be read. The latter is a problem."""
        if self.blank:
            return default
        try:
            return parse(self.value)
        except Refusal as refusal:
            self.problem(str(refusal))
            return default

    def optional(self, parse: Callable[[Any], T], default: D) -> T | D:
        """As `read`, where people also write None or a dash for a blank."""
        return default if words.is_nothing(self.value) else self.read(parse, default)

    def choice(self, kind: type[E], default: D) -> E | D:
        return self.optional(lambda value: words.member(kind, value), default)

    def name(self) -> str:
        if self.blank:
            self.problem("A name is needed.")
        return self.read(words.one_line, "")

    def each(self) -> list["SourceValue"]:
        """Its members; a single value stands for a list of one."""
        if isinstance(self.value, list):
            return self.value
        return [] if words.is_nothing(self.value) else [self]

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {name: each.plain() for name, each in self.value.items()}
        return [each.plain() for each in self.value] if isinstance(self.value, list) else self.value

    def place_of(self, path: Iterable[str | int]) -> Place:
        """The place of the value at this path, or as far down it as the file goes."""
        here = self
        for step in path:
            inner: dict[str, SourceValue] = {}
            if isinstance(here.value, dict):
                inner = {words.key(name): each for name, each in here.value.items()}
            elif isinstance(here.value, list):
                inner = {str(number): each for number, each in enumerate(here.value)}
            if words.key(str(step)) not in inner:
                break
            here = inner[words.key(str(step))]
        return here.place

    def place_holding(self, text: str) -> Place:
        """The place of the shortest value that has this text in it."""
        wanted = words.name_key(text)
        holding = (each for each in self._texts() if wanted in words.name_key(each.value[:2000]))
        return min(holding, key=lambda each: len(each.value), default=self).place

    def _texts(self) -> Iterator["SourceValue"]:
        if isinstance(self.value, str):
            yield self
        elif isinstance(self.value, list | dict):
            for each in self.value.values() if isinstance(self.value, dict) else self.value:
                yield from each._texts()


class Fields:
    """A group of named values. It knows which were asked for, so that the rest can be reported."""

    def __init__(self, source: SourceValue) -> None:
        self.source = source
        self._asked: list[str] = []
        self._found: dict[str, tuple[str, SourceValue]] = {}
        if isinstance(source.value, dict):
            for name, each in source.value.items():
                if self._found.setdefault(words.key(name), (name, each))[1] is not each:
                    each.problem("This is given twice.")
        elif not source.blank:
            source.problem(f"A group of fields in {{ }} is needed here, not {words.quoted(source.value)}.")

    def __contains__(self, name: str) -> bool:
        return words.key(name) in self._found

    def get(self, *names: str) -> SourceValue:
        """The value under any of these names; a blank if there is none."""
        self._asked += names
        if len(names) == 1 and (only := self._found.get(words.key(names[0]))):
            return only[1]
        found = [self._found[words.key(name)][1] for name in names if name in self]
        filled = [each for each in found if not each.blank]
        if len(filled) > 1:
            filled[1].problem(f"This says the same as {filled[0].place.field}. Keep one of them.")
        if found:
            return (filled or found)[0]
        above = self.source.place
        field = f"{above.field}.{names[0]}" if above.field else names[0]
        return SourceValue(None, Place(above.file, above.line, field, above.sheet), self.source.messages)

    def report_unknown(self) -> None:
        asked = set(map(words.key, self._asked))
        for found, (name, each) in self._found.items():
            if found not in asked:
                advice = words.suggestion(name, self._asked)
                each.note(UNKNOWN_FIELD + advice)
