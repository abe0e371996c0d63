"""What a form is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, Protocol, get_args, get_type_hints

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.validation import Problem
from tdgs_desktop.rules.validation.limits import limits
from tdgs_desktop.ui.session import Session

# Given a value, or the part that holds a field, and then the whole record.
Test = Callable[[Any, Any], object]


class Bench(Protocol):
    """Whatever holds the record that a form edits."""

    session: Session

    @property
    def campaign(self) -> Campaign: ...

    @property
    def written(self) -> Any: ...

    def save_soon(self) -> None: ...

    def save_now(self) -> None: ...

    def rearranged(self) -> None:
        """Controls have come or gone."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    control: Callable[["Socket"], "Control"]
    when: Test | None = None  # Whether it applies.
    blank: str = ""  # What stands for no value.
    tip: str = ""
    allow: Test | None = None  # Which values are offered.
    given: Callable[[Any, Campaign], object] | None = None  # Whether it applies, judged by the library.
    bare: bool = False  # In a row that needs no captions.


@dataclass(frozen=True)
class Socket:
    """Where a control plugs in."""

    bench: Bench
    owner: type
    field: Field
    report: Callable[[Any], None]

    @property
    def hint(self) -> Any:
        return _hints(self.owner)[self.field.name]

    @property
    def optional(self) -> bool:
        return type(None) in get_args(self.hint)

    @property
    def limits(self) -> tuple[int, int]:
        return limits(self.owner, self.field.name)

    @property
    def members(self) -> list[Any]:
        """Of the enum that the field holds."""
        kinds = (self.hint, *get_args(self.hint))
        return self.allowed(next(kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Enum)))

    def allowed(self, values: Any) -> list[Any]:
        allow, record = self.field.allow, self.bench.written
        return [each for each in values if allow is None or allow(each, record)]


class Control:
    widget: QWidget
    wide = False  # It takes a line to itself.
    captioned = True  # False: it shows its own label.

    def __init__(self, socket: Socket) -> None:
        self.socket, self.bench, self.label = socket, socket.bench, socket.field.label
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show(self, value: Any) -> None:
        """Never reports a change."""
        raise NotImplementedError

    def claim(self, problems: list[Problem]) -> list[Problem]:
        """Shows those that it has a nearer place for, and returns the rest."""
        return problems

    def set(self, value: Any) -> None:
        self.socket.report(value)
        self.bench.save_now()

    def typed(self, value: Any) -> None:
        self.socket.report(value)
        self.bench.save_soon()


@cache
def _hints(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)
