"""What the entity knows, and what it could learn."""

from PySide6.QtWidgets import QButtonGroup, QHeaderView, QMenu

from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.learnable import LearnableAbility, lapsed_prerequisites, learnable_abilities
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording import icon_of
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, matching, on_delete, say, uses_text
from tdgs_desktop.ui.characters.sheet.ability_panel import AbilityPanel
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, button, label, search_box
from tdgs_desktop.ui.widgets.layouts import card, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class AbilitiesTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows: list[Row] = []
        self._known = RowView("Abilities", ("Ability", "Kind", "Level", "Uses", "From"))
        self._new = RowView("Abilities to learn", ("Ability", "Kind", "Needs"), stretch=2)
        self._search, self._nothing = search_box("Find an ability"), label("", "muted", wrap=True)
        self._panel = AbilityPanel(session)
        self._knowing, self._learning = (
            button("Known", self._switch),
            button("Learn more", self._switch, "add"),
        )
        group = QButtonGroup(self)
        for each in (self._knowing, self._learning):
            each.setCheckable(True)
            group.addButton(each)
        self._knowing.setChecked(True)
        self._search.textChanged.connect(self._filter)
        self._search.returnPressed.connect(lambda: self._list.setFocus())
        for view in (self._known, self._new):
            view.picked.connect(self._explain)
            with_context_menu(view, self._fill_menu)
        self._new.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._new.activated.connect(self._panel.learn)
        on_delete(self._known, "Forget the chosen ability", self._panel.forget)
        top = row(self._knowing, self._learning, (self._search, 1), gap=6)
        lists = card("", top, self._nothing, (self._known, 1), (self._new, 1))
        self.setLayout(row((lists, 58), (self._panel, 42)))

    @property
    def _list(self) -> RowView:
        return self._new if self._learning.isChecked() else self._known

    def show_entity(self, id: str | None) -> None:
        self._panel.show_entity(id)
        super().show_entity(id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._knowing.setText(f"Known ({len(sheet.held)})")
        for view in (self._known, self._new):
            view.setVisible(view is self._list)
        if self._list is self._new:
            self._rows = [_prospect_row(each) for each in learnable_abilities(self.campaign, entity)]
        else:
            order = list(AbilityType)
            held = sorted(
                sheet.held.values(), key=lambda x: (order.index(x.ability.type), x.ability.name.casefold())
            )
            self._rows = [self._held_row(entity, each) for each in held]
        self._filter()

    def _held_row(self, entity: Entity, held: HeldAbility) -> Row:
        ability, lost = held.ability, lapsed_prerequisites(self.campaign, entity, held)
        level = str(held.level) if ability.type is AbilityType.SKILL else ""
        return Row(
            ability.id,
            (ability.name, _kind(ability), level, uses_text(entity, held), shortened(held.sources, 26)),
            (ability.name, held.sources, *lost),
            icon="warning" if lost else icon_of(ability),
            tone="warning" if lost else "",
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
        say(self._nothing, "" if view.table.rows else "None has that name." if self._rows else empty)
        self._explain()

    def _explain(self) -> None:
        self._panel.show_ability(self._list.key, learning=self._list is self._new)

    def _fill_menu(self, menu: QMenu) -> None:
        id = self._list.key
        if self._list is self._new:
            add_action(menu, "Learn", self._panel.learn, icon_name="add")
        else:
            add_action(menu, "Forget", self._panel.forget, icon_name="delete")
        add_action(
            menu, "Show in the Library", lambda: self.session.show_requested.emit(id), icon_name="library"
        )


def _kind(ability: Ability) -> str:
    return f"Tier {ability.tier} {ability.type.lower()}" if ability.tier else ability.type


def _prospect_row(prospect: LearnableAbility) -> Row:
    ability, missing = prospect.ability, prospect.missing
    return Row(
        ability.id,
        (ability.name, _kind(ability), ", ".join(missing) or "Can learn"),
        (ability.name, *(f"Needs {each}" for each in missing)),
        icon="lock" if missing else icon_of(ability),
        tone="muted" if missing else "",
    )
