"""Holds the plan while it is worked on, and keeps an unfinished one until the campaign is next opened."""

from base64 import b64decode, b64encode
from dataclasses import replace
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.creation.creating import planned_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, race_of, without_deleted
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.ui.preferences import preferences
from tdgs_desktop.ui.session import Session
from tdgs_desktop.workspace import StorageError


class Planner(QObject):
    changed = Signal()

    def __init__(self, session: Session, blank: CharacterPlan, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.blank = session, blank
        campaign = crc32(bytes(session.workspace.path.resolve()))
        self._key = f"unfinished/{campaign}/{'paper' if blank.from_paper else 'steps'}"
        self.plan = self._kept = self._recall()
        self.entity: Entity = planned_character(self.campaign, self.plan)
        session.saving.connect(self.keep)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def race(self) -> Race | None:
        return race_of(self.campaign, self.plan)

    def amend(self, **fields: Any) -> None:
        self.adopt(replace(self.plan, **fields))

    def amend_one(self, field: str, key: object, value: object) -> None:
        """One key of a field that is a dictionary."""
        self.amend(**{field: getattr(self.plan, field) | {key: value}})

    def adopt(self, plan: CharacterPlan) -> None:
        self.plan = without_deleted(self.campaign, plan)
        self.entity = planned_character(self.campaign, self.plan)
        self.changed.emit()

    def keep(self) -> None:
        if self.plan != self._kept:
            self._kept, stored = self.plan, preferences()
            stored.remove(self._key)
            if self.plan != self.blank:
                stored.setValue(self._key, TypeAdapter(CharacterPlan).dump_json(self.plan).decode())
            # The campaign does not keep a picture that no record points at.
            if portrait := self.session.workspace.picture(self.plan.portrait_id):
                stored.setValue(f"{self._key}/portrait", b64encode(portrait).decode())

    def _recall(self) -> CharacterPlan:
        kept = preferences().value(self._key)
        try:
            plan = TypeAdapter(CharacterPlan).validate_json(kept) if kept else self.blank
        except ValidationError:
            return self.blank
        return without_deleted(self.campaign, replace(plan, portrait_id=self._recall_portrait()))

    def _recall_portrait(self) -> Id | None:
        kept = preferences().value(f"{self._key}/portrait")
        try:
            return self.session.workspace.add_picture(b64decode(str(kept))) if kept else None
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
