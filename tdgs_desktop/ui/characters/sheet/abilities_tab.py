"""The Abilities tab: what the entity knows, and what it could learn."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QHeaderView, QMenu

from tdgs_desktop.rules.commands.abilities import SetAbilitySource, SetSkillLevel
from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.learnable import LearnableAbility, lapsed_prerequisites, learnable_abilities
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.sheet_options import source_options
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, matching, on_delete, uses_text
from tdgs_desktop.ui.characters.sheet.ability_panel import AbilityPanel
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, button, each_of, label, search_box, show_text
from tdgs_desktop.ui.widgets.layouts import card, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Cell, Row, RowView


class AbilitiesTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: list[Row] = []
        self._known = EditableTable(session, "Abilities", ("Ability", "Kind", "Level", "Uses", "Source"))
        self._learnable = RowView("Abilities to learn", ("Ability", "Kind", "Needs"), stretch=2)
        self._search, self._nothing = search_box("Find an ability"), label("", "muted", wrap=True)
        self._panel = AbilityPanel(session)
        self._known_button = button("Known", self._switch)
        self._learn_button = button("Learn more", self._switch, "add")
        group = QButtonGroup(self)
        for each in (self._known_button, self._learn_button):
            each.setCheckable(True)
            group.addButton(each)
        self._known_button.setChecked(True)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(lambda: self._list.setFocus())
        for view in (self._known, self._learnable):
            view.picked.connect(self._show_picked)
            with_context_menu(view, self._fill_menu)
        self._learnable.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._learnable.activated.connect(self._panel.learn)
        on_delete(self._known, "Forget the chosen ability", self._panel.forget)
        top = row(self._known_button, self._learn_button, (self._search, 1), gap=6)
        lists = card("", top, self._nothing, (self._known, 1), (self._learnable, 1))
        self.setLayout(row((lists, 58), (self._panel, 42)))

    @property
    def _list(self) -> RowView:
        return self._learnable if self._learn_button.isChecked() else self._known

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._known_button.setText(f"Known ({len(sheet.held)})")
        for view in (self._known, self._learnable):
            view.setVisible(view is self._list)
        if self._list is self._learnable:
            self._rows = [_learnable_row(each) for each in learnable_abilities(self.campaign, entity)]
        else:
            order = list(AbilityType)
            held = sorted(
                sheet.held.values(), key=lambda x: (order.index(x.ability.type), x.ability.name.casefold())
            )
            self._rows = [self._held_row(entity, each) for each in held]
        self._filter()

    def _held_row(self, entity: Entity, held: HeldAbility) -> Row:
        ability, lapsed = held.ability, lapsed_prerequisites(self.campaign, entity, held)
        ids, level, editable = (entity.id, ability.id), "", {}
        if ability.type is AbilityType.SKILL:
            level = str(held.level)
            editable[2] = Cell(held.lasting_level or held.level, partial(SetSkillLevel, *ids), (1, MAX_LEVEL))
        if held.learned:
            options = each_of(source_options(held))
            editable[4] = Cell(held.learned.source, partial(SetAbilitySource, *ids), options=options)
        return Row(
            ability.id,
            (ability.name, _kind(ability), level, uses_text(entity, held), shortened(held.sources, 26)),
            (*explanation(self.campaign, ability.name, self.sheet), f"From {held.sources}", *lapsed),
            icon="warning" if lapsed else icon_of(ability),
            tone="warning" if lapsed else "",
            editable=editable,
        )

    def _switch(self) -> None:
        self._rows = []  # They have the other list's columns.
        self._search.clear()
        self._search.setFocus()
        self.refresh_all()

    def _filter(self, typed: str = "") -> None:
        view = self._list
        view.set_rows(matching(self._rows, self._search.text()))
        keep_a_row_picked(view, typed)
        empty = "No abilities yet. Choose Learn more." if view is self._known else "Nothing is left to learn."
        show_text(
            self._nothing, "" if view.table.rows else "No ability has that name." if self._rows else empty
        )
        self._show_picked()

    def _show_picked(self) -> None:
        self._panel.show_ability(self._list.key, learning=self._list is self._learnable)

    def _fill_menu(self, menu: QMenu) -> None:
        if self._list is self._learnable:
            add_action(menu, "Learn", self._panel.learn, icon_name="add")
        else:
            add_action(menu, "Forget", self._panel.forget, icon_name="delete")
        self.add_library_link(menu, self._list.key or "")


def _kind(ability: Ability) -> str:
    return f"Tier {ability.tier} {ability.type.lower()}" if ability.tier else ability.type


def _learnable_row(learnable: LearnableAbility) -> Row:
    ability, missing = learnable.ability, learnable.missing
    return Row(
        ability.id,
        (ability.name, _kind(ability), ", ".join(missing) or "Can learn"),
        icon="lock" if missing else icon_of(ability),
        tone="muted" if missing else "",
    )
