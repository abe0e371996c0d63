"""Class levels: what the next ones cost and what they would give."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters import advancement
from tdgs_desktop.rules.commands.advancement import BuyLevels, SetClassLevel
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import CharacterClass
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.rules.views.comparison import sheet_changes
from tdgs_desktop.rules.views.growing.attacks import attack_changes
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.ui.characters.parts import keep_a_row_picked
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, button, label, show_text
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Cell, Row


class ClassPanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._previewed: tuple[Id, Id, int] | None = None  # The entity, the class and its level.
        self._list = EditableTable(session, "Classes", ("Class", "Level", "Next level"))
        self._next, self._gives = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self._level, self._preview = Number("Level to reach", 0, MAX_CLASS_LEVEL), label(wrap=True)
        self._level.setPrefix("To level ")
        self._level.setKeyboardTracking(True)
        self._buy = button("Buy levels", self._buy_levels, role="primary")
        self._list.picked.connect(self._show_preview)
        self._level.valueChanged.connect(self._show_preview)
        with_context_menu(self._list, self._fill_menu)
        buying = row(self._level, (self._buy, 1), gap=6)
        self._well = panel(column(self._next, self._gives, self._preview, buying, margin=8, gap=6), "well")
        hint = label("Click a level to change it without spending XP.", "footnote", wrap=True)
        self.setLayout(column((self._list, 1), hint, self._well))

    def show_entity(self, id: Id) -> None:
        self._list.pick(None)
        super().show_entity(id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        found = sorted(
            self.campaign.entries(CharacterClass), key=lambda x: -advancement.level_in(entity, x.id)
        )
        self._list.set_rows(_class_row(entity, each) for each in found)
        keep_a_row_picked(self._list)
        self._show_preview()

    def _show_preview(self) -> None:
        self._well.setVisible(self._list.key is not None)
        if self._list.key is None:
            return
        entity, chosen = self.entity, self.campaign.entry(CharacterClass, self._list.key)
        have = advancement.level_in(entity, chosen.id)
        if self._previewed != (entity.id, chosen.id, have):
            self._previewed = (entity.id, chosen.id, have)
            self._level.show_value(have + 1)
        want, gain = self._level.value(), advancement.next_gain(chosen, have)
        show_text(self._next, advancement.next_gain_text(chosen, have))
        show_text(self._gives, gain_text(self.campaign, gain) if gain else "")
        after = advancement.at_class_level(self.campaign, entity, chosen.id, want)
        changes = sheet_changes(self.campaign, entity, after)
        lines = (
            f"At level {want}: {changes or 'nothing else changes'}.",
            *attack_changes(self.campaign, entity, after),
        )
        show_text(self._preview, "\n".join(lines))
        self._buy.setEnabled(want > have)
        self._buy.setText(f"Buy for {advancement.levels_price(have, want):,} XP" if want > have else "Buy")

    def _buy_levels(self) -> None:
        self.session.perform(BuyLevels(self.entity_id, self._list.key or "", self._level.value()), self._buy)

    def _fill_menu(self, menu: QMenu) -> None:
        chosen = self.campaign.entry(CharacterClass, self._list.key or "")
        have = advancement.level_in(self.entity, chosen.id)
        if gain := advancement.next_gain(chosen, have):
            add_action(menu, "Preview the next gain", partial(self._level.setValue, gain.level))
        self.add_library_link(menu, chosen.id)
        remove = self.handler(SetClassLevel(self.entity_id, chosen.id, 0), self._list)
        add_action(menu, "Remove this class", remove, icon_name="delete").setEnabled(have > 0)


def _class_row(entity: Entity, entry: CharacterClass) -> Row:
    level = advancement.level_in(entity, entry.id)
    price = f"{advancement.levels_price(level, level + 1):,} XP" if level < MAX_CLASS_LEVEL else ""
    return Row(
        entry.id,
        (entry.name, str(level or "–"), price),
        (entry.description,),
        tone="" if level else "muted",
        strong=bool(level),
        editable={1: Cell(level, partial(SetClassLevel, entity.id, entry.id), (0, MAX_CLASS_LEVEL))},
    )
