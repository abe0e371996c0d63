"""Fields that both builders have."""

from dataclasses import replace

from PySide6.QtWidgets import QSizePolicy, QWidget

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.random_plan import random_name
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Entry, Item
from tdgs_desktop.ui.characters.builder.planner import EntryField, Planner, PlanView, with_field
from tdgs_desktop.ui.characters.parts import STORY_PROMPT, TYPES, captioned, on_delete
from tdgs_desktop.ui.characters.picker import EntryPicker
from tdgs_desktop.ui.common.portraits import choose_portrait
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    Number,
    add_action,
    button,
    each_of,
    label,
    line_edit,
    text_box,
    tool,
)
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView


class IdentityFields(QWidget):
    """The name, player, type and portrait."""

    def __init__(self, planner: Planner) -> None:
        super().__init__()
        self._planner = planner
        name = planner.bind_field(line_edit("Name"), "name")
        player = planner.bind_field(line_edit("Player"), "player")
        kind = planner.bind_field(Choice("Type", each_of(TYPES)), "type")
        self._portrait = button("Choose…", self._choose_portrait, "person")
        self._portrait.setAccessibleName("Choose a portrait")
        invent = tool("dice", "Invent a name", self._invent_name)
        naming = column(label("Name", "caption"), row((name, 1), invent, gap=2), gap=2)
        rest = (captioned("Played by", player), 2), captioned("Type", kind)
        self.setLayout(row((naming, 3), *rest, captioned("Portrait", self._portrait)))
        self.setFocusProxy(name)

    def _invent_name(self) -> None:
        name = random_name(self._planner.campaign, self._planner.session.workspace.generator)
        self._planner.set_plan(replace(self._planner.plan, name=name))

    def _choose_portrait(self) -> None:
        if id := choose_portrait(self._planner.session, self._portrait):
            self._planner.set_plan(replace(self._planner.plan, portrait_id=id))


class ChosenEntries(PlanView):
    """The plan's classes, abilities or items, each with its level or quantity."""

    def __init__(
        self, planner: Planner, kind: type[Entry], field: EntryField, counts: str, most: int
    ) -> None:
        super().__init__(planner)
        self._kind, self._field = kind, field
        self._list = RowView(f"Chosen {field}", (kind.noun.title(), counts))
        self._number = Number(f"{kind.noun.title()} {counts.lower()}", 1, most)
        self._add = button(f"Add {kind.noun}…", self._browse, "add")
        self._remove = tool("delete", f"Remove {kind.noun}", self._remove_picked)
        _fill_spare_height(self._list, 110)
        self._list.picked.connect(self._show_number)
        self._number.valueChanged.connect(lambda number: self._set(self._list.key or "", number))
        with_context_menu(
            self._list, lambda x: add_action(x, "Remove", self._remove_picked, icon_name="delete")
        )
        on_delete(self._list, f"Remove the chosen {kind.noun}", self._remove_picked)
        tools = row(self._add, None, self._number, self._remove, gap=4)
        self.setLayout(column(tools, (self._list, 1), gap=4))

    @property
    def _chosen(self) -> dict[Id, int]:
        return dict(getattr(self.planner.plan, self._field))

    def show_plan(self, plan: CharacterPlan) -> None:
        entries = ((self.planner.campaign.library[id], number) for id, number in self._chosen.items())
        self._list.set_rows(Row(x.id, (x.name, str(n) * _is_counted(x)), value=n) for x, n in entries)
        self._show_number()

    def _show_number(self) -> None:
        current = self._list.current
        self._remove.setEnabled(current is not None)
        self._number.setEnabled(bool(current and _is_counted(self.planner.campaign.library[current.key])))
        self._number.show_value(current.value if current else 1)

    def _browse(self) -> None:
        picker = EntryPicker(self._kind, self._add_one)
        picker.show_entries(self.planner.campaign)
        picker.setMinimumHeight(340)
        Popover(self._add, "Library", column(picker), picker)

    def _add_one(self, id: Id) -> None:
        self._set(id, self._chosen.get(id, 0) + (self._kind is Item or id not in self._chosen))
        self._list.pick(id)

    def _remove_picked(self) -> None:
        self._set(self._list.key or "", 0)

    def _set(self, id: Id, number: int) -> None:
        """Sets an entry's number. 0 removes the entry."""
        chosen = {key: each for key, each in (self._chosen | {id: number}).items() if each}
        self.planner.set_plan(with_field(self._field, self.planner.plan, chosen))


def chosen_items(planner: Planner) -> ChosenEntries:
    return ChosenEntries(planner, Item, "items", "Quantity", 999)


def purse_field(planner: Planner) -> Number:
    return planner.bind_field(Number("Coin", 0, MAX_COIN), "purse")


def story_field(planner: Planner) -> QWidget:
    made = planner.bind_field(text_box("Story", STORY_PROMPT), "story")
    _fill_spare_height(made, 60)
    return made


def _fill_spare_height(widget: QWidget, least: int) -> None:
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    widget.setMinimumHeight(least)


def _is_counted(entry: Entry) -> bool:
    return not isinstance(entry, Ability) or entry.type is AbilityType.SKILL
