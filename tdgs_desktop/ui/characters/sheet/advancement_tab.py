"""The XP ledger, the stats that XP buys, and Luck's streak."""

from itertools import accumulate

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters.advancement import buy_stat, remove_xp_entry, stat_price, with_point
from tdgs_desktop.rules.characters.checks import STREAK
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.comparison import differences
from tdgs_desktop.ui.characters.parts import MAX_XP, keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.sheet.class_panel import ClassPanel
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.stat_strip import stat_text
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, add_action, button, label, line_edit, tip
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class AdvancementTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._classes = ClassPanel(session)
        self._xp, self._totals = label("", "heading"), label("", "muted", wrap=True)
        self._ledger = RowView("XP ledger", ("For", "XP", "Left"))
        self._amount, self._reason = (
            Number("XP to award", -MAX_XP, MAX_XP, 50),
            line_edit("Reason", "What for?"),
        )
        self._award = button("Award", self._award_xp)
        self._reason.returnPressed.connect(self._award_xp)
        with_context_menu(self._ledger, self._ledger_menu)
        on_delete(self._ledger, "Strike out the chosen line of XP", self._strike)

        self._stats, self._preview = RowView("Stats to buy", ("", "", "")), label("", "muted", wrap=True)
        self._buy = button("Buy a point", self._buy_stat, "add", "primary")
        self._stats.picked.connect(self._foresee)
        with_context_menu(self._stats, lambda menu: add_action(menu, self._buy.text(), self._buy_stat))

        self._luck, self._streak = (
            label("", "strong"),
            Choice("Luck streak", map(_streak, range(1 - STREAK, STREAK))),
        )
        self._streak.setToolTip(
            tip("Three natural 20s in a row raise Luck by 1, and three natural 1s lower it.")
        )
        self._streak.activated.connect(
            lambda: self.change("Set streak", self._streak, streak=self._streak.value)
        )

        awarding = row(self._amount, (self._reason, 1), self._award, gap=4)
        ledger = card("Experience", self._totals, awarding, (self._ledger, 1), tools=(self._xp,))
        stats = card("Stats", (self._stats, 1), self._preview, self._buy)
        right = column((stats, 1), card("", row(self._luck, (self._streak, 1))))
        self.setLayout(row((ledger, 33), (card("Classes", self._classes), 41), (right, 26)))

    def show_entity(self, id: str | None) -> None:
        self._classes.show_entity(id)
        super().show_entity(id)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        earned = sum(entry.amount for entry in entity.ledger if entry.amount > 0)
        self._xp.setText(f"{entity.xp:,} XP".replace("-", "−"))
        self._totals.setText(f"{earned:,} earned, {earned - entity.xp:,} spent")
        balances = accumulate(entry.amount for entry in entity.ledger)
        rows = [
            Row(
                x.id,
                (x.reason, f"{x.amount:+,}".replace("-", "−"), f"{left:,}".replace("-", "−")),
                (x.reason,),
            )
            for x, left in zip(entity.ledger, balances, strict=True)
        ]
        self._ledger.set_rows(reversed(rows))
        prices = {stat: stat_price(self.campaign, entity, stat) for stat in POWER_STATS}
        self._stats.set_rows(
            Row(
                x,
                (x.full_name, str(sheet.base(x).total), f"{price} XP"),
                tone="muted" * (price > entity.xp),
                value=price,
            )
            for x, price in prices.items()
        )
        keep_a_row_picked(self._stats)
        self._foresee()
        self._luck.setText(f"Luck {stat_text(Stat.LUK, sheet.luck)}")
        self._streak.show_value(entity.streak)

    def _foresee(self) -> None:
        if chosen := self._stats.current:
            after = with_point(self.entity, Stat(chosen.key))
            self._preview.setText(differences(self.campaign, self.entity, after))
            self._buy.setText(f"Buy +1 {chosen.key} for {chosen.value} XP")

    def _buy_stat(self) -> None:
        self.do(f"Buy {self._stats.key}", self._buy, buy_stat, Stat(self._stats.key or ""))

    def _award_xp(self) -> None:
        reason = self._reason.text().strip() or "The GM’s award"
        self.do("Award XP", self._award, award_xp, self._amount.value(), reason, then=self._reason.clear)

    def _strike(self) -> None:
        self.do("Strike out XP", self._ledger, remove_xp_entry, self._ledger.key)

    def _ledger_menu(self, menu: QMenu) -> None:
        add_action(menu, "Strike Out This Line", self._strike, icon_name="delete")


def _streak(streak: int) -> tuple[str, int]:
    face = 20 if streak > 0 else 1
    return ("No streak", f"One natural {face}", f"Two natural {face}s")[abs(streak)], streak
