"""Input fields that several parts of the builders share."""

from dataclasses import replace
from functools import partial
from random import Random

from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.random_plan import random_name
from tdgs_desktop.rules.creation.starting_stats import StatRoll
from tdgs_desktop.rules.model.entries import Ability, AbilityType, CharacterClass, Entry, Item
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.ui.characters.builder.planner import EntryField, Planner, PlanView, with_field
from tdgs_desktop.ui.characters.parts import STORY_PROMPT, TYPES, on_delete
from tdgs_desktop.ui.characters.picker import EntryPicker
from tdgs_desktop.ui.common.portraits import choose_portrait
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    add_action,
    button,
    each_of,
    label,
    line_edit,
    set_role,
    text_box,
    tool,
)
from tdgs_desktop.ui.widgets.layouts import captioned, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView

_LISTS: dict[EntryField, tuple[type[Entry], str, int]] = {
    "classes": (CharacterClass, "Level", MAX_CLASS_LEVEL),
    "abilities": (Ability, "Level", MAX_LEVEL),
    "items": (Item, "Quantity", 999),
}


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
        invent = tool("dice", "Invent a name", partial(planner.randomise, self._with_random_name))
        naming = column(label("Name", "caption"), row((name, 1), invent, gap=2), gap=2)
        kinds = panel(captioned("Type", kind))
        rest = (captioned("Played by", player), 2), kinds, captioned("Portrait", self._portrait)
        self.setLayout(row((naming, 3), *rest))
        # In a player's copy any other type would only escape the starting rules.
        kinds.setHidden(planner.campaign.settings.players_copy and planner.plan.is_player)
        self.setFocusProxy(name)

    def _with_random_name(self, plan: CharacterPlan, generator: Random) -> CharacterPlan:
        return replace(plan, name=random_name(self._planner.campaign, generator))

    def _choose_portrait(self) -> None:
        if id := choose_portrait(self._planner.session, self._portrait):
            self._planner.set_plan(replace(self._planner.plan, portrait_id=id))


class ChosenEntries(PlanView):
    """The plan's classes, abilities or items, each with its level or quantity."""

    def __init__(self, planner: Planner, field: EntryField) -> None:
        super().__init__(planner)
        kind, counts, most = _LISTS[field]
        self._kind, self._field = kind, field
        self._list = RowView(f"Chosen {field}", (kind.noun.title(), counts))
        self._number = Number(f"{kind.noun.title()} {counts.lower()}", 1, most)
        self._add = button(f"Add {kind.noun}…", self._browse, "add")
        self._remove = tool("delete", f"Remove {kind.noun}", self._delete)
        _fill_spare_height(self._list, 110)
        self._list.picked.connect(planner.refresh)
        planner.bind(self._number, self._picked_number, lambda _, n: self._with(self._list.key or "", n))
        with_context_menu(self._list, lambda x: add_action(x, "Remove", self._delete, icon_name="delete"))
        on_delete(self._list, f"Remove the chosen {kind.noun}", self._delete)
        tools = row(self._add, None, self._number, self._remove, gap=4)
        self.setLayout(column(tools, (self._list, 1), gap=4))

    @property
    def _chosen(self) -> dict[Id, int]:
        return dict(getattr(self.planner.plan, self._field))

    def show_plan(self, plan: CharacterPlan) -> None:
        library = self.planner.campaign.library
        entries = ((library[id], number) for id, number in self._chosen.items())
        self._list.set_rows(Row(x.id, (x.name, str(n) * _is_counted(x))) for x, n in entries)
        self._remove.setEnabled(self._list.key is not None)
        self._number.setEnabled(bool(self._list.key and _is_counted(library[self._list.key])))

    def _picked_number(self, plan: CharacterPlan) -> int:
        return self._chosen.get(self._list.key or "", 1)

    def _browse(self) -> None:
        picker = EntryPicker(self._kind, self._add_one)
        picker.show_entries(self.planner.campaign)
        picker.setMinimumHeight(340)
        Popover(self._add, "Library", column(picker), picker)

    def _add_one(self, id: Id) -> None:
        more = self._kind is Item or id not in self._chosen
        self.planner.set_plan(self._with(id, self._chosen.get(id, 0) + more))
        self._list.pick(id)

    def _delete(self) -> None:
        self.planner.set_plan(self._with(self._list.key or "", 0))

    def _with(self, id: Id, number: int) -> CharacterPlan:
        """The plan with this number for an entry. 0 removes the entry."""
        chosen = {key: each for key, each in (self._chosen | {id: number}).items() if each}
        return with_field(self._field, self.planner.plan, chosen)


def story_field(planner: Planner) -> QWidget:
    made = planner.bind_field(text_box("Story", STORY_PROMPT), "story")
    _fill_spare_height(made, 60)
    return made


def _fill_spare_height(widget: QWidget, least: int) -> None:
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    widget.setMinimumHeight(least)


def _is_counted(entry: Entry) -> bool:
    return not isinstance(entry, Ability) or entry.type is AbilityType.SKILL


class DiceField(QLineEdit):
    """Takes real dice, as their faces or their total. Enter moves on to the next field."""

    def __init__(self, name: str, example: str) -> None:
        super().__init__(placeholderText=example, maxLength=20)
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.returnPressed.connect(self.focusNextChild)

    def check(self, text: str, roll_kind: StatRoll) -> str:
        """Marks the field if `text` is not a possible roll, and returns the reason."""
        problem = ""
        try:
            if text.strip():
                roll_kind.read(text)
        except Refusal as refusal:
            problem = f"{self.accessibleName()}: {refusal}"
        set_role(self, "true" if problem else "false", "invalid")
        return problem
