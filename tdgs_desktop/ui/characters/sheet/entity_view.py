"""The base of every part of a sheet."""

from collections.abc import Callable
from typing import Any

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Settings
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.model.events import Event
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.views.log import details_of, text_of
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.bubble import Near
from tdgs_desktop.ui.widgets.controls import Handler
from tdgs_desktop.workspace.notice import ChangeNotice


class EntityView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entity_id: Id = ""

    @property
    def entity(self) -> Entity:
        return self.campaign.entities[self.entity_id]

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.campaign, self.entity)

    def show_entity(self, id: Id | None) -> None:
        self.entity_id = id or ""
        self.refresh_all()

    def refresh(self, notice: ChangeNotice) -> None:
        concerned = notice.names(self.entity_id) or notice.touches(Entry, Settings)
        if concerned and self.entity_id in self.campaign.entities:
            self.show_sheet(self.entity, self.sheet)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        raise NotImplementedError

    def do(
        self,
        step: str,
        near: Near,
        action: Callable[..., object],
        *arguments: Any,
        then: Handler | None = None,
    ) -> bool:
        """Perform `action(draft, entity_id, *arguments)`."""
        id = self.entity_id

        def act(draft: Draft) -> None:
            if fight := fighting_in(draft.campaign, id):
                draft.encounter_id = fight.id  # So that it is in the fight's log.
            action(draft, id, *arguments)

        done = self.session.perform_closure(step, act, near, then=then)
        if not done:
            self.refresh_all()  # A field goes back to what the campaign holds.
        return done

    def change(self, step: str, near: Near, **fields: Any) -> None:
        """For fields that no rule limits."""
        self.do(step, near, lambda draft, id: draft.change_entity(id, **fields))

    def report(
        self, step: str, near: Near, action: Callable[..., object], *arguments: Any,
        show: Callable[[list[Event]], object] | None = None,
    ) -> bool:  # fmt: skip
        """As `do`, and then say what came of it, since a sheet has no log."""
        events: list[Event] = []

        def act(draft: Draft, id: Id) -> None:
            action(draft, id, *arguments)
            events[:] = draft.events

        def done() -> None:
            if show:
                show(events)
            elif events:
                self.session.tell(
                    near, *(line for event in events for line in (text_of(event), *details_of(event)))
                )

        return self.do(step, near, act, then=done)
