"""The base class of every part of a sheet."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TypeVar

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from tdgs_desktop.rules.commands.characters import EntityField, SetEntityField
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Settings
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.views.log import details_of, text_of
from tdgs_desktop.rules.views.sheet_options import target_options
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import Handler, add_action
from tdgs_desktop.ui.widgets.editors import InputWidget
from tdgs_desktop.ui.widgets.menus import pop_up
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.workspace.notice import ChangeNotice

W = TypeVar("W", bound=InputWidget)


class EntityView(View):
    """Shows one entity. `SheetView` tells each of these inside it which one."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.entity_id: Id = ""
        self.form = Binding(session, self, Entity)
        self._forms = [self.form]

    @property
    def entity(self) -> Entity:
        return self.campaign.entities[self.entity_id]

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.campaign, self.entity)

    def show_entity(self, id: Id) -> None:
        self.entity_id = id
        self.refresh_all()

    def refresh(self, notice: ChangeNotice) -> None:
        concerned = notice.names(self.entity_id) or notice.touches(Entry, Settings)
        if concerned and self.entity_id in self.campaign.entities:
            self.show_sheet(self.entity, self.sheet)
            for form in self._forms:
                form.show(self.entity_id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        raise NotImplementedError

    def bind_field(self, widget: W, field: EntityField) -> W:
        return self.form.bind(widget, attrgetter(field), lambda x, value: SetEntityField(x.id, field, value))

    def bind_in_popover(
        self, number: Number, read: Callable[[Entity], int], command: Callable[[Entity, int], Command]
    ) -> Number:
        """Binds a number that lasts only as long as its popover."""
        form = Binding(self.session, number, Entity)
        form.bind(number, read, command)
        form.show(self.entity_id)
        self._forms.append(form)
        number.destroyed.connect(partial(self._forms.remove, form))
        return number

    def handler(self, command: Command, near: QWidget) -> Handler:
        """A handler for a button or menu item. The command is fixed now, whoever is shown later."""
        return partial(self.session.perform, command, near)

    def add_library_link(self, menu: QMenu, id: Id) -> None:
        show = partial(self.session.show_requested.emit, id)
        add_action(menu, "Show in the library", show, icon_name="library")

    def report(self, command: Command, near: QWidget) -> bool:
        """Performs a command and shows what it logged, since a sheet has no log."""
        return self.session.perform(command, near, then=partial(self.show_events, near))

    def show_events(self, near: QWidget) -> None:
        if lines := [line for event in self.session.events for line in (text_of(event), *details_of(event))]:
            self.session.tell(near, *lines)

    def use(self, action: Action, near: QWidget, ticked: tuple[str, ...] = ()) -> None:
        """Uses an action that needs no roll, after asking on whom if it takes a target."""
        on = partial(UseAbility, self.entity_id, action.key, ticked=ticked)

        def fill(menu: QMenu) -> None:
            for each in targets:
                add_action(menu, f"On {shortened(each.name)}", partial(self.report, on(each.id), near))
            add_action(menu, "On someone not listed", partial(self.report, on(None), near))

        if targets := target_options(self.campaign, self.entity, action):
            pop_up(near, QPoint(0, near.height()), fill)
        else:
            self.report(on(self.entity_id), near)
