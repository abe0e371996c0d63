"""Fields that the last step and the page for paper both have."""

from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSizePolicy, QWidget

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.random_plan import random_name
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Entry, Item
from tdgs_desktop.ui.characters.builder.planner import Planner, PlanView
from tdgs_desktop.ui.characters.parts import TYPES, captioned, on_delete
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
    tool,
)
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row, RowView


class Identity(PlanView):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self._name, self._player = line_edit("Name"), line_edit("Player")
        self._type = Choice("Type", each_of(TYPES))
        self._portrait = button("Choose…", self._choose_portrait, "person")
        self._portrait.setAccessibleName("Choose a portrait")
        self._name.textEdited.connect(lambda text: planner.amend(name=text))
        self._player.textEdited.connect(lambda text: planner.amend(player=text))
        self._type.activated.connect(lambda: planner.amend(type=self._type.value))
        invent = tool("dice", "Invent a name", self._invent)
        name = column(label("Name", "caption"), row((self._name, 1), invent, gap=2), gap=2)
        rest = (captioned("Played by", self._player), 2), captioned("Type", self._type)
        self.setLayout(row((name, 3), *rest, captioned("Portrait", self._portrait)))
        self.setFocusProxy(self._name)

    def show_plan(self, plan: CharacterPlan) -> None:
        for field, text in ((self._name, plan.name), (self._player, plan.player)):
            if field.text() != text:
                field.setText(text)
        self._type.show_value(plan.type)

    def _invent(self) -> None:
        self.planner.amend(name=random_name(self.planner.campaign, self.planner.session.workspace.generator))

    def _choose_portrait(self) -> None:
        if id := choose_portrait(self.planner.session, self._portrait):
            self.planner.amend(portrait_id=id)


class Story(PlanView):
    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        prompt = "Where are they from? How do they look and act? What do they want?"
        self._text = QPlainTextEdit(placeholderText=prompt, tabChangesFocus=True)
        self._text.setAccessibleName("Story")
        _takes_what_is_left(self._text, 60)
        self._text.textChanged.connect(self._typed)
        self.setLayout(column(self._text))

    def show_plan(self, plan: CharacterPlan) -> None:
        if self._text.toPlainText() != plan.story:
            self._text.setPlainText(plan.story)

    def _typed(self) -> None:
        if self._text.toPlainText() != self.planner.plan.story:
            self.planner.amend(story=self._text.toPlainText())


class Tally(PlanView):
    """Library entries, each with a number: a level or a quantity. `field` names the plan's dictionary."""

    def __init__(self, planner: Planner, kind: type[Entry], field: str, counts: str, most: int) -> None:
        super().__init__(planner)
        self._kind, self._field = kind, field
        self._list = RowView(f"Chosen {field}", (kind.noun.title(), counts))
        self._number = Number(f"{kind.noun.title()} {counts.lower()}", 1, most)
        self._add = button(f"Add {kind.noun}…", self._browse, "add")
        self._remove = tool("delete", f"Remove {kind.noun}", self._drop)
        _takes_what_is_left(self._list, 110)
        self._list.picked.connect(self._show_number)
        self._number.valueChanged.connect(lambda number: planner.amend_one(field, self._list.key, number))
        with_context_menu(self._list, self._fill_menu)
        on_delete(self._list, f"Remove the chosen {kind.noun}", self._drop)
        self.setLayout(
            column(row(self._add, None, self._number, self._remove, gap=4), (self._list, 1), gap=4)
        )

    @property
    def _chosen(self) -> dict[str, int]:
        return dict(getattr(self.planner.plan, self._field))

    def show_plan(self, plan: CharacterPlan) -> None:
        entries = ((self.planner.campaign.library[id], number) for id, number in self._chosen.items())
        self._list.set_rows(
            Row(each.id, (each.name, str(number) * _is_counted(each)), value=number)
            for each, number in entries
        )
        self._show_number()

    def _show_number(self) -> None:
        current = self._list.current
        self._remove.setEnabled(current is not None)
        self._number.setEnabled(bool(current and current.cells[1]))
        self._number.show_value(current.value if current else 1)

    def _browse(self) -> None:
        picker = EntryPicker(self._kind, self._take)
        picker.show_entries(self.planner.campaign)
        picker.setMinimumHeight(340)
        Popover(self._add, "Library", column(picker), picker)

    def _take(self, id: str) -> None:
        more = self._kind is Item or id not in self._chosen
        self.planner.amend_one(self._field, id, self._chosen.get(id, 0) + more)
        self._list.pick(id)

    def _drop(self) -> None:
        self.planner.amend(**{self._field: {id: n for id, n in self._chosen.items() if id != self._list.key}})

    def _fill_menu(self, menu: QMenu) -> None:
        add_action(menu, "Remove", self._drop, icon_name="delete")


def item_tally(planner: Planner) -> Tally:
    return Tally(planner, Item, "items", "Quantity", 999)


def purse_field(planner: Planner) -> Number:
    made = Number("Coin", 0, MAX_COIN)
    made.valueChanged.connect(lambda purse: planner.amend(purse=purse))
    return made


def _takes_what_is_left(widget: QWidget, least: int) -> None:
    widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    widget.setMinimumHeight(least)


def _is_counted(entry: Entry) -> bool:
    return not isinstance(entry, Ability) or entry.type is AbilityType.SKILL
