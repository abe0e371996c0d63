"""Armour, resistances, power tiers and load."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton

from tdgs_desktop.rules.commands.characters import RefillPool
from tdgs_desktop.rules.core.base_actions import ATTACKS
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.model.effects import Absorption, Immunity
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet import defences
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.ui.characters.parts import chip
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button
from tdgs_desktop.ui.widgets.figure import Figure, SumView
from tdgs_desktop.ui.widgets.layouts import Flow, clear, column, panel, row
from tdgs_desktop.ui.widgets.popover import Popover


class DefencePanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tiles = [
            Figure("Defence", rank="lead"),
            Figure("Deflection"),
            Figure("Power tier", rank="minor"),
            Figure("Load", rank="minor"),
        ]
        self._defence, self._deflection, self._tier, self._load = tiles
        self._chips = Flow(4)
        self._chips_shown: tuple[Sheet, Sequence[defences.AblativePool]] | None = None
        self._chip_row = panel(self._chips)
        self.setLayout(column(row(*((tile, 1) for tile in tiles), gap=6), self._chip_row))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        melee, ranged = (
            Sum(f"REF against a {action}", sheet.effective(Stat.REF, action, defending=True).lines)
            for action in ATTACKS
        )
        if melee.total == ranged.total:
            self._defence.show_figure(melee.total, Sum("REF against attacks", melee.lines), foot="REF to hit")
        else:
            self._defence.show_figure(f"{melee.total} / {ranged.total}", melee, ranged, foot="melee / ranged")
        deflected, base, apparent = defences.deflection(sheet, entity), sheet.base_tier, sheet.apparent_tier
        self._deflection.show_figure(f"{deflected.total}%", deflected, foot="less damage")
        self._tier.show_figure(apparent.total, base, apparent, foot=f"base {base.total}")
        self._load.show_figure(
            f"{sheet.load:g}",
            sheet.capacity,
            foot=f"{'over' if sheet.encumbered else 'of'} {sheet.capacity.total} WU",
            tone="lowered" if sheet.encumbered else "footnote",
            notes=sheet.load_working,
        )
        ablative = defences.pools(sheet, entity)
        if (sheet, ablative) != self._chips_shown:
            self._chips_shown = (sheet, ablative)
            clear(self._chips)
            for pool in ablative:
                self._add_pool(pool)
            for kind in defences.damage_types(sheet):
                self._add_type(sheet, kind)
            self._chip_row.setVisible(self._chips.count() > 0)

    def _add_pool(self, pool: defences.AblativePool) -> None:
        total = Sum("Ablative pool", (Line(pool.source, pool.size),)).made(pool.left, "Damage taken")
        note = "It refills when the scene ends." if pool.recharges else "It does not refill by itself."
        self._add_chip(f"{pool.source} {pool.left} / {pool.size}", (total,), [note], pool)

    def _add_type(self, sheet: Sheet, kind: str) -> None:
        resisted = defences.resistance(sheet, kind)
        notes = [
            f"{x.source}: immune." for x in sheet.effects(Immunity) if x.effect.damage_type.title() == kind
        ]
        absorbing = (x for x in sheet.effects(Absorption) if x.effect.damage_type.title() == kind)
        notes += [f"{x.source}: {x.effect.percent}% of it heals instead." for x in absorbing]
        if absorbed := defences.absorption(sheet, kind):
            text = f"Absorbs {absorbed}% of {kind}"
        elif defences.immune(sheet, kind):
            text = f"Immune to {kind}"
        else:
            text = f"{kind} {'vulnerability' if resisted.total < 0 else 'resistance'} {abs(resisted.total)}%"
        self._add_chip(text, (resisted,) if resisted.lines else (), notes)

    def _add_chip(
        self, text: str, sums: tuple[Sum, ...], notes: list[str], pool: defences.AblativePool | None = None
    ) -> None:
        def explain() -> None:
            view = SumView()
            view.show_sums(*sums, notes=notes)
            body = column(view)
            if pool and pool.left < pool.size:
                body.addWidget(button("Refill", self.handler(RefillPool(self.entity_id, pool.key), self)))
            Popover(made, f"Why: {text}", body)

        made: QPushButton = chip(text, explain, text, (), "shield")
        self._chips.addWidget(made)
