"""Holds the plan while it is worked on, and keeps an unfinished one until the campaign is next opened."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, Literal, TypeVar
from zlib import crc32

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.creating import planned_character
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    by_allowed_method,
    planned_purse,
    planned_xp,
    race_of,
    without_deleted,
)
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.editors import Editor, InputWidget, editor_for
from tdgs_desktop.workspace import StorageError

V = TypeVar("V")
W = TypeVar("W", bound=InputWidget)
PlanChange = Callable[[CharacterPlan, V], CharacterPlan]
PlanField = Literal["name", "player", "type", "race_id", "size", "heroic_dice", "xp", "purse", "story"]
StatField = Literal["dice", "bought", "typed", "heroic", "racial"]
EntryField = Literal["classes", "abilities", "items"]


def with_field(field: PlanField | StatField | EntryField, plan: CharacterPlan, value: Any) -> CharacterPlan:
    return replace(plan, **{field: value})


class Planner(QObject):
    changed = Signal()
    suggested = Signal()  # The whole plan has been filled in.

    def __init__(self, session: Session, blank: CharacterPlan, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.blank = session, blank
        campaign = crc32(bytes(session.workspace.path.resolve()))
        self._key = f"unfinished/{campaign}/{'paper' if blank.from_paper else 'steps'}"
        self.plan = self._saved = self._load()
        self.entity = planned_character(self.campaign, self.plan)
        self._fields: list[tuple[Editor, Callable[[CharacterPlan], Any]]] = []
        session.saving.connect(self.save)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.campaign, self.entity)

    @property
    def race(self) -> Race | None:
        return race_of(self.campaign, self.plan)

    def bind(self, widget: W, read: Callable[[CharacterPlan], V], change: PlanChange[V]) -> W:
        """Keeps a control in step with the plan, as `Binding` does with a record. Returns the control."""

        def edit(value: V) -> None:
            self.plan = change(self.plan, value)
            self.refresh()

        self._fields.append((editor_for(widget, edit, on_typing=edit), read))
        return widget

    def bind_field(self, widget: W, field: PlanField) -> W:
        return self.bind(widget, attrgetter(field), partial(with_field, field))

    def bind_xp(self, widget: W) -> W:
        return self.bind(widget, lambda plan: planned_xp(self.campaign, plan), partial(with_field, "xp"))

    def bind_purse(self, widget: W) -> W:
        return self.bind(widget, lambda x: planned_purse(self.campaign, x), partial(with_field, "purse"))

    def bind_stat(self, widget: W, field: StatField, stat: Stat) -> W:
        """Binds one stat's entry in a dictionary of the plan."""
        return self.bind(
            widget,
            lambda plan: getattr(plan, field).get(stat, "" if field == "dice" else 0),
            lambda plan, value: with_field(field, plan, getattr(plan, field) | {stat: value}),
        )

    @property
    def untouched(self) -> bool:
        return self.plan == by_allowed_method(self.campaign, self.blank)

    def commit(self) -> None:
        """Puts whatever is still being typed into the plan."""
        for editor, _ in self._fields:
            editor.commit()

    def set_plan(self, plan: CharacterPlan) -> None:
        self.commit()  # A field that is being typed in would not show the new plan.
        self.plan = plan
        self.refresh()

    def randomise(self, change: PlanChange[Random]) -> None:
        self.set_plan(change(self.plan, self.session.workspace.generator))

    def refresh(self) -> None:
        """Works the character out again, after a change to the plan or the campaign, and shows it."""
        self.plan = by_allowed_method(self.campaign, without_deleted(self.campaign, self.plan))
        self.entity = planned_character(self.campaign, self.plan)
        self.changed.emit()
        for editor, read in self._fields:
            editor.show(read(self.plan))

    def save(self) -> None:
        """Stores an unfinished plan in the preferences."""
        if self.plan != self._saved:
            self._saved, stored = self.plan, preferences()
            stored.remove(self._key)
            if not self.untouched:
                stored.setValue(self._key, TypeAdapter(CharacterPlan).dump_json(self.plan).decode())
            # The campaign does not keep a picture that no record points at.
            if portrait := self.session.workspace.picture(self.plan.portrait_id):
                stored.setValue(f"{self._key}/portrait", b64encode(portrait).decode())

    def _load(self) -> CharacterPlan:
        saved = preferences().value(self._key)
        try:
            plan = TypeAdapter(CharacterPlan).validate_json(saved) if saved else self.blank
        except ValidationError:
            return self.blank
        return without_deleted(self.campaign, replace(plan, portrait_id=self._load_portrait()))

    def _load_portrait(self) -> Id | None:
        saved = preferences().value(f"{self._key}/portrait")
        try:
            return self.session.workspace.add_picture(b64decode(str(saved))) if saved else None
        except (ValueError, StorageError):
            return None


class PlanView(QWidget):
    """A part of the builder. `advice` tells a newcomer what the step is for."""

    advice = ""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self.planner = planner

    def show_plan(self, plan: CharacterPlan) -> None:
        raise NotImplementedError
