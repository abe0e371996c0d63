"""The top of a sheet: who it is, how hurt, and what ails them."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QToolButton

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.conditions import end_concentration, end_condition
from tdgs_desktop.rules.characters.editing import rename
from tdgs_desktop.rules.characters.rests import end_scene, long_rest, short_rest
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.sheet.status import condition_text
from tdgs_desktop.rules.views.wording import card_of
from tdgs_desktop.ui.characters.parts import chip
from tdgs_desktop.ui.characters.sheet import harm
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.condition_dialog import ConditionDialog
from tdgs_desktop.ui.common.portraits import choose_portrait, face
from tdgs_desktop.ui.common.saved_text import SavedLine
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import add_action, button, label, set_role, tip
from tdgs_desktop.ui.widgets.elided import Elided
from tdgs_desktop.ui.widgets.figure import Figure
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import Flow, clear, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_menu

FACE = 76


class SheetHeader(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._face = QToolButton()
        self._face.setIconSize(QSize(FACE, FACE))
        self._face.setAccessibleName("Portrait")
        self._face.setToolTip(tip("Change the portrait"))
        set_role(self._face, "portrait")
        with_menu(self._face, self._portrait_menu)
        self.name = SavedLine(session, "Name", lambda text: self.do("Rename", self.name, rename, text))
        set_role(self.name, "title")
        self._title, self._chips, self._chips_shown = Elided("muted"), Flow(4), object()
        self._title.setContentsMargins(3, 0, 0, 0)  # In line with the name, which is inside a field.
        self._afflict = button("Condition", self._ask_condition, "add", "quiet")
        self._afflict.setAccessibleName("Add a condition")
        self._hp, self._gauge = Figure("Hit points", extra=lambda: harm.exact_hp(self)), Gauge("Health")
        self._hp.setMinimumWidth(140)
        hurt = button("Damage", lambda: harm.ask_damage(self, hurt), "sword")
        heal = button("Heal", lambda: harm.ask_healing(self, heal), "heart")
        self._rest = button("Rest", None, "rest")
        with_menu(self._rest, self._rest_menu)
        self.tools = row(None, gap=2)
        who = column(self.name, self._title, row(self._afflict, (panel(self._chips), 1), gap=4), gap=2)
        care = column(self.tools, None, row(hurt, heal, self._rest, gap=6), gap=0)
        health = column((self._hp, 1), self._gauge, gap=4)
        self.setLayout(row(self._face, (who, 1), health, care, gap=14))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        most, knockout = sheet.max_hp.total, sheet.knockout.total
        self._face.setIcon(face(self.session, entity, FACE))
        self.name.show_text(entity.name)
        played = f"played by {entity.player}" if entity.player else entity.type
        parts = (
            sheet.title,
            sheet.size,
            played,
            "transformed" * bool(entity.former),
            "archived" * entity.archived,
        )
        self._title.setText(" · ".join(filter(None, parts)))
        state = "Dead" if entity.dead else "Knocked out" if entity.knocked_out else ""
        self._hp.show_figure(
            f"{entity.hp} / {most}",
            sheet.max_hp,
            sheet.knockout,
            foot=state or f"knocked out at {knockout}",
            tone="lowered" if state else "footnote",
        )
        self._gauge.show_health(entity.hp, most)
        shown = (
            entity.id,
            entity.conditions,
            entity.concentrations,
            sheet.encumbered,
            [self.campaign.library[each.condition_id] for each in entity.conditions],
        )
        if shown != self._chips_shown:
            self._chips_shown = shown
            self._show_chips(entity, sheet)

    def _show_chips(self, entity: Entity, sheet: Sheet) -> None:
        clear(self._chips)
        for active in entity.conditions:
            text, card = (
                condition_text(self.campaign, active),
                card_of(self.campaign, self.campaign.library[active.condition_id]),
            )
            end = partial(self.do, f"End {card.title}", self._afflict, end_condition, active.id)
            self._chips.addWidget(
                chip(text, end, f"End {card.title}", (*card.text_lines, "Press to end it."), "close")
            )
        for kept in entity.concentrations:
            end = partial(self.do, "Stop concentrating", self._afflict, end_concentration, kept.id)
            self._chips.addWidget(chip(f"Concentrating on {kept.name}", end, f"End {kept.name}", (), "close"))
        if sheet.encumbered:
            self._chips.addWidget(label("Encumbered: cannot Move", "chip"))

    def _ask_condition(self) -> None:
        fight = fighting_in(self.campaign, self.entity_id)
        ConditionDialog(self.session, self, [self.entity_id], encounter_id=fight.id if fight else None).open()

    def _portrait_menu(self, menu: QMenu) -> None:
        add_action(menu, "Choose a Portrait…", self._choose_portrait, icon_name="person")
        remove = partial(self.change, "Remove portrait", self._face, portrait_id=None)
        add_action(menu, "Remove the Portrait", remove, icon_name="delete").setEnabled(
            bool(self.entity.portrait_id)
        )

    def _choose_portrait(self) -> None:
        if id := choose_portrait(self.session, self._face):
            self.change("Set portrait", self._face, portrait_id=id)

    def _rest_menu(self, menu: QMenu) -> None:
        for step, gives, action in (
            ("Short rest", "a quarter of HP", short_rest),
            ("Long rest", "all HP and every cooldown", long_rest),
            ("End the scene", "Round and Scene cooldowns", end_scene),
        ):
            add_action(menu, f"{step}: {gives}", partial(self.report, step, self._rest, action))
