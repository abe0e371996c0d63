"""Class levels: what the next ones cost and what they would give."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters.advancement import (
    at_class_level,
    buy_levels,
    level_in,
    levels_price,
    next_gain,
    next_gain_text,
    set_class_level,
)
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import CharacterClass
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.rules.views.comparison import differences
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, say
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Number, add_action, button, label, tip
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class ClassPanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._aimed_from: object = None
        self._list = RowView("Classes", ("Class", "Level", "Next level"))
        self._next, self._gives = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self._level, self._preview = Number("Level to reach", 0, MAX_CLASS_LEVEL), label(wrap=True)
        self._level.setPrefix("To level ")
        self._buy = button("Buy levels", self._buy_levels, "add", "primary")
        self._set = button("Set, for no XP", lambda: self._set_level(self._level.value()))
        self._set.setToolTip(tip("For a correction, or the GM’s gift. Level 0 gives the class up."))
        self._list.picked.connect(self._foresee)
        self._level.valueChanged.connect(self._foresee)
        with_context_menu(self._list, self._fill_menu)
        buying = row(self._level, (self._buy, 1), self._set, gap=6)
        self._well = panel(column(self._next, self._gives, self._preview, buying, margin=8, gap=6), "well")
        self.setLayout(column((self._list, 1), self._well))

    def show_entity(self, id: str | None) -> None:
        self._list.pick(None)
        super().show_entity(id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        levels = ((each, level_in(entity, each.id)) for each in self.campaign.entries(CharacterClass))
        self._list.set_rows(
            Row(
                each.id,
                (
                    each.name,
                    str(level or "–"),
                    f"{levels_price(level, level + 1):,} XP" if level < MAX_CLASS_LEVEL else "",
                ),
                (each.description,),
                tone="" if level else "muted",
                strong=bool(level),
            )
            for each, level in sorted(levels, key=lambda pair: -pair[1])
        )
        keep_a_row_picked(self._list)
        self._foresee()

    def _foresee(self) -> None:
        self._well.setVisible(self._list.key is not None)
        if self._list.key is None:
            return
        entity, chosen = self.entity, self.campaign.entry(CharacterClass, self._list.key)
        have = level_in(entity, chosen.id)
        if self._aimed_from != (entity.id, chosen.id, have):
            self._aimed_from = (entity.id, chosen.id, have)
            self._level.show_value(have + 1)
        want, gain = self._level.value(), next_gain(chosen, have)
        say(self._next, next_gain_text(chosen, have))
        say(self._gives, gain_text(self.campaign, gain) if gain else "")
        changes = differences(self.campaign, entity, at_class_level(self.campaign, entity, chosen.id, want))
        say(self._preview, f"At level {want}: {changes or 'nothing else changes'}.")
        self._buy.setEnabled(want > have)
        self._buy.setText(f"Buy for {levels_price(have, want):,} XP" if want > have else "Buy")
        self._set.setEnabled(want != have)

    def _buy_levels(self) -> None:
        self.do("Buy levels", self._buy, buy_levels, self._list.key, self._level.value())

    def _set_level(self, level: int) -> None:
        self.do("Set class level", self._set, set_class_level, self._list.key, level)

    def _fill_menu(self, menu: QMenu) -> None:
        chosen = self.campaign.entry(CharacterClass, self._list.key or "")
        have = level_in(self.entity, chosen.id)
        if gain := next_gain(chosen, have):
            add_action(menu, "Aim for the Next Gain", partial(self._level.setValue, gain.level))
        add_action(
            menu,
            "Show in the Library",
            partial(self.session.show_requested.emit, chosen.id),
            icon_name="library",
        )
        add_action(menu, "Give Up This Class", partial(self._set_level, 0), icon_name="delete").setEnabled(
            have > 0
        )
