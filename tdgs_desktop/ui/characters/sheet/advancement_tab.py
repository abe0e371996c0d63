"""The Advancement tab: the XP ledger, the classes and stats that XP buys, and Luck's streak."""

from functools import partial
from itertools import accumulate

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.characters.advancement import stat_price, with_points
from tdgs_desktop.rules.characters.checks import STREAK
from tdgs_desktop.rules.commands.advancement import MAX_XP, AddXpEntry, BuyStat, EditXpEntry, RemoveXpEntry
from tdgs_desktop.rules.core.stats import POWER_STATS, Stat
from tdgs_desktop.rules.model.entity import Entity, XpEntry
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.comparison import sheet_changes
from tdgs_desktop.rules.views.growing.attacks import attack_changes
from tdgs_desktop.ui.characters.parts import keep_a_row_picked, on_delete
from tdgs_desktop.ui.characters.sheet.class_panel import ClassPanel
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, add_action, button, label, line_edit, tip
from tdgs_desktop.ui.widgets.layouts import card, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_context_menu
from tdgs_desktop.ui.widgets.number_fields import Number
from tdgs_desktop.ui.widgets.rows import Cell, Row, RowView


class AdvancementTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._xp, self._totals = label("", "heading"), label("", "muted", wrap=True)
        self._ledger = EditableTable(session, "XP ledger", ("Reason", "XP", "Balance"))
        self._amount = Number("XP to award", -MAX_XP, MAX_XP, 50)
        self._reason = line_edit("Reason", "Reason")
        self._award = button("Award", self._award_xp)
        self._reason.returnPressed.connect(self._award_xp)
        with_context_menu(self._ledger, self._ledger_menu)
        on_delete(self._ledger, "Delete the chosen line of XP", self._delete_line)

        self._stats, self._preview = RowView("Stats to buy", ("Stat", "Base", "Next point")), label(wrap=True)
        self._buy = button("Buy points", self._buy_stat, role="primary")
        self._points = Number("Points to buy", 1, 99)
        self._points.setPrefix("+")
        self._points.setKeyboardTracking(True)  # The price must be right before Buy is pressed.
        self._points.valueChanged.connect(self._show_preview)
        self._stats.picked.connect(self._show_preview)
        with_context_menu(self._stats, lambda menu: add_action(menu, self._buy.text(), self._buy_stat))

        self._luck = label("", "strong")
        streak = self.bind_field(Choice("Luck streak", map(_streak, range(1 - STREAK, STREAK))), "streak")
        streak.setToolTip(tip("Three natural 20s in a row raise Luck by 1, and three natural 1s lower it."))

        awarding = row(self._amount, (self._reason, 1), self._award, gap=4)
        ledger = card("Experience", self._totals, awarding, (self._ledger, 1), tools=(self._xp,))
        buying = column(self._preview, row(self._points, (self._buy, 1), gap=6), margin=8, gap=6)
        stats = card("Stats", (self._stats, 1), panel(buying, "well"))
        left = column((ledger, 1), card("", row(self._luck, (streak, 1))))
        self.setLayout(row((left, 32), (card("Classes", ClassPanel(session)), 36), (stats, 32)))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        earned = sum(entry.amount for entry in entity.ledger if entry.amount > 0)
        self._xp.setText(f"{entity.xp:,} XP".replace("-", "−"))
        self._totals.setText(f"{earned:,} earned, {earned - entity.xp:,} spent")
        balances = accumulate(entry.amount for entry in entity.ledger)
        rows = [_ledger_row(entity, x, balance) for x, balance in zip(entity.ledger, balances, strict=True)]
        self._ledger.set_rows(reversed(rows))
        self._stats.set_rows(self._stat_row(stat) for stat in POWER_STATS)
        keep_a_row_picked(self._stats)
        self._show_preview()
        self._luck.setText(f"Luck {Stat.LUK.text(sheet.luck)}")

    def _stat_row(self, stat: Stat) -> Row:
        price = stat_price(self.campaign, self.entity, stat)
        cells = (stat.full_name, str(self.sheet.base(stat).total), f"{price} XP")
        return Row(stat, cells, tone="muted" * (price > self.entity.xp), value=price)

    def _show_preview(self) -> None:
        if chosen := self._stats.current:
            entity, stat, points = self.entity, Stat(chosen.key), self._points.value()
            after = with_points(entity, stat, points)
            lines = sheet_changes(self.campaign, entity, after), *attack_changes(self.campaign, entity, after)
            self._preview.setText("\n".join(lines))
            self._buy.setText(f"Buy for {stat_price(self.campaign, entity, stat, points):,} XP")

    def _buy_stat(self) -> None:
        command = BuyStat(self.entity_id, Stat(self._stats.key or ""), self._points.value())
        self.session.perform(command, self._buy, then=partial(self._points.setValue, 1))

    def _award_xp(self) -> None:
        command = AddXpEntry(self.entity_id, self._amount.value(), self._reason.text())
        self.session.perform(command, self._award, then=self._reason.clear)

    def _delete_line(self) -> None:
        self.session.perform(RemoveXpEntry(self.entity_id, self._ledger.key or ""), self._ledger)

    def _ledger_menu(self, menu: QMenu) -> None:
        add_action(menu, "Delete this line", self._delete_line, icon_name="delete")


def _ledger_row(entity: Entity, entry: XpEntry, balance: int) -> Row:
    edit = partial(EditXpEntry, entity.id, entry.id)
    numbers = (each.replace("-", "−") for each in (f"{entry.amount:+,}", f"{balance:,}"))
    editable = {0: Cell(entry.reason, partial(edit, None)), 1: Cell(entry.amount, edit, (-MAX_XP, MAX_XP))}
    return Row(entry.id, (entry.reason, *numbers), (entry.reason,), editable=editable)


def _streak(streak: int) -> tuple[str, int]:
    face = 20 if streak > 0 else 1
    return ("No streak", f"One natural {face}", f"Two natural {face}s")[abs(streak)], streak
