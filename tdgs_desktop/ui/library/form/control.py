"""The parts of a form: a `Field` describes one value, and a `Control` edits it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, Protocol, get_args, get_type_hints

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.validation.limits import limits
from tdgs_desktop.rules.validation.placement import Holders
from tdgs_desktop.rules.validation.problem import Problem
from tdgs_desktop.rules.validation.references import marked_noun, possible_referents
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import each_of

Predicate = Callable[[Any, Any], object]  # Given a value or a part of the record, and the whole record.


class FormOwner(Protocol):
    """Holds the record that a form edits."""

    session: Session
    record: Any  # As the form has it, valid or not.
    tab_order_stale: bool
    visit: int  # It rises when the form starts afresh, as it does with another record.
    unusable: list[Problem]  # Those of the controls in view that hold text which they cannot use.

    def commit(self) -> None: ...

    def save(self, field: str = "") -> None: ...

    def show_again(self) -> None: ...

    def edit_beside(self, id: Id) -> None: ...


class ControlHolder(Protocol):
    """The form that a control is in."""

    value: Any

    @property
    def holders(self) -> Holders: ...

    def change(self, **fields: Any) -> None: ...


@dataclass(frozen=True)
class Field:
    """One field of a dataclass, as a form shows it."""

    name: str
    label: str
    when: Predicate | None = None  # Whether it applies.
    blank: str = ""  # What is shown for no value.
    tip: str = ""
    offers: Predicate | None = None  # Which values are offered.
    when_in: Callable[[Any, Campaign], object] | None = None  # Whether it applies, judged by the library.
    control: Callable[["FieldContext"], "Control"] | None = None  # If not the usual one for its type.
    when_inside: Callable[[Any, Holders], object] | None = (
        None  # Whether it applies, judged by what holds its part.
    )
    noun: str = ""  # For one of its values, where its type does not say.
    rare: bool = False  # It is folded away while it has its default.
    also: tuple[str, ...] = ()  # Other fields that its control edits.


@dataclass(frozen=True)
class FieldContext:
    """Where a control stands: which field of which dataclass it edits, and whom it tells of a change."""

    owner: FormOwner
    kind: type
    field: Field
    form: ControlHolder

    @property
    def holders(self) -> Holders:
        """What the field's value lies within, from the record inwards."""
        return (*self.form.holders, self.form.value)

    def report(self, value: Any) -> None:
        self.form.change(**{self.field.name: value})


class Control:
    """Edits one field. A subclass makes its widget in `build`."""

    widget: QWidget
    value: Any = None  # As last shown.
    wide = False  # It takes a line to itself.
    captioned = True  # False: it shows its own label.
    own_captions = False  # Its widget has captions above its parts, so it needs no room kept for one.
    tool: QWidget | None = None  # A button that stands apart from it, among its form's tools.
    unusable = ""  # Why the text that it holds cannot be used.

    def __init__(self, context: FieldContext) -> None:
        self.context, self.owner, self.field = context, context.owner, context.field
        self.label, self.hint = self.field.label, hints_of(context.kind)[self.field.name]
        self.optional = type(None) in get_args(self.hint)
        self.build()

    @property
    def campaign(self) -> Campaign:
        return self.owner.session.campaign

    @property
    def noun(self) -> str:
        return self.field.noun or marked_noun(self.hint) or "choice"

    @property
    def marked(self) -> QWidget:
        """The widget that is outlined while the field has a problem."""
        return self.widget

    @property
    def is_blank(self) -> bool:
        """Whether its widget has nothing to show, and so takes no room."""
        return False

    @property
    def limits(self) -> tuple[int, int]:
        return limits(self.context.kind, self.field.name)

    def options(self) -> list[tuple[str, Any]]:
        """The library entries, or the members of an enum, that the field may hold."""
        offers, record = self.field.offers or (lambda *_: True), self.owner.record
        if noun := marked_noun(self.hint):
            return [
                (each.name, each.id)
                for each in possible_referents(self.campaign, noun)
                if offers(each, record)
            ]
        enum = next(
            x for x in (self.hint, *get_args(self.hint)) if isinstance(x, type) and issubclass(x, Enum)
        )
        return each_of(each for each in enum if offers(each, record))

    def build(self) -> None:
        raise NotImplementedError

    def show(self, value: Any) -> None:
        """Shows a value without reporting it."""
        raise NotImplementedError

    def show_problems(self, problems: list[Problem]) -> list[Problem]:
        """Shows those that it has a nearer place for, and returns the rest."""
        return problems

    def reject(self, message: str) -> None:
        """Says, beneath the field, why its text cannot be used. An empty message takes that back."""
        if message != self.unusable:
            self.unusable = message
            self.owner.show_again()

    def forget(self) -> None:
        """Drops text that could not be used."""
        self.unusable = ""

    def set(self, value: Any) -> None:
        self.unusable = ""
        self.context.report(value)
        self.owner.save(self.field.name)


@cache
def hints_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)
