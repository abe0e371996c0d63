"""Ends the scene: the XP proposed for the GM to amend, and what the fallen carried."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.experience import difficulty_name
from tdgs_desktop.rules.combat.setup.finishing import FoeChallenge, Loot, challenges, earners, loot
from tdgs_desktop.rules.commands.encounters import FinishEncounter
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, button, label, literal
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, column, scrolling

_CENTRE = Qt.AlignmentFlag.AlignCenter


class FinishDialog(Dialog):
    def __init__(self, session: Session, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent, f"The end of {shortened(fight.encounter.name)}")
        self._session, self._fight = session, fight
        self._heroes = [fight.entity(each) for each in earners(fight)]
        self._cells: dict[Id, list[Number]] = {hero.id: [] for hero in self._heroes}
        self._totals: dict[Id, QLabel] = {hero.id: label("0", "strong") for hero in self._heroes}
        self._takers: list[tuple[list[Loot], Choice]] = []
        self._end = button("End the scene", self._finish, "tick", "primary")
        note = "Scene cooldowns, worn armour and short conditions reset. HP and spent daily abilities stay."
        if bombs := fight.encounter.bombs:
            names = ", ".join(each.blow.name for each in bombs)
            note = f"{names}: still on the field, and will not go off. {note}"
        body = scrolling(column(self._xp_card(), self._loot_card(), None, gap=MARGIN))
        self.lay_out((body, 1), label(note, "muted", wrap=True), main=self._end, leave="Not yet")
        self._end.setDefault(False)  # Enter finishes a number, not the scene.
        line = self.fontMetrics().height()
        wanted = QSize(line * max(37, 15 + 7 * len(self._heroes)), line * 33)
        self.resize(wanted.boundedTo(parent.window().size()))

    def _xp_card(self) -> QWidget:
        if not self._heroes:
            return card("Experience", label("No player character lived through this.", "muted"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(MARGIN)
        grid.addWidget(label("Overcome", "caption"), 0, 0)
        foes = challenges(self._fight)
        for place, hero in enumerate(self._heroes, 1):
            head = label(hero.name, "strong", wrap=True)
            head.setAlignment(_CENTRE)
            grid.addWidget(head, 0, place)
            grid.setColumnStretch(place, 1)
            grid.addLayout(column(self._cell(hero.id, f"Bonus XP for {hero.name}")), len(foes) + 1, place)
            grid.addWidget(self._totals[hero.id], len(foes) + 2, place, _CENTRE)
        for number, challenge in enumerate(foes, 1):
            self._add_challenge(grid, number, challenge)
        grid.addWidget(label("Bonus"), len(foes) + 1, 0)
        grid.addWidget(label("Total XP", "strong"), len(foes) + 2, 0)
        return card("Experience", grid)

    def _add_challenge(self, grid: QGridLayout, number: int, challenge: FoeChallenge) -> None:
        count = len(challenge.fallen)
        overcome = QCheckBox(literal(shortened(challenge.name, 30) + f" ×{count}" * (count > 1)))
        overcome.setEnabled(not all(challenge.fallen))
        overcome.setChecked(challenge.overcome)
        grid.addLayout(
            column(overcome, label(f"{sum(challenge.fallen)} down", "caption"), None, gap=4), number, 0
        )
        for place, hero in enumerate(self._heroes, 1):
            cell = self._cell(hero.id, f"XP for {hero.name} from {challenge.name}")
            ratings = Counter(map(difficulty_name, sorted(challenge.difficulties[hero.id], reverse=True)))
            why = ", ".join(f"{many} × {name}" if count > 1 else name for name, many in ratings.items())
            grid.addLayout(
                column(cell, label(why, "caption", wrap=True), None, gap=1),
                number,
                place,
            )
            propose = partial(self._propose, cell, challenge, hero.id)
            overcome.toggled.connect(propose)
            propose(challenge.overcome)

    def _propose(self, cell: Number, challenge: FoeChallenge, hero_id: Id, overcome: bool) -> None:
        cell.setValue(challenge.xp(hero_id, self._fight.campaign.settings.xp_percent, overcome=overcome))

    def _cell(self, hero_id: Id, name: str) -> Number:
        cell = Number(name, 0, 1_000_000)
        cell.valueChanged.connect(lambda: self._totals[hero_id].setText(str(self._total(hero_id))))
        self._cells[hero_id].append(cell)
        return cell

    def _total(self, hero_id: Id) -> int:
        return sum(cell.value() for cell in self._cells[hero_id])

    def _loot_card(self) -> QWidget:
        piles: dict[str, list[Loot]] = {}
        for piece in loot(self._fight):
            piles.setdefault(piece.name, []).append(piece)
        if not piles or self._fight.encounter.rehearsal:
            return card("What the fallen carried", label("Nothing to take.", "muted"))
        grid, heroes = QGridLayout(), [(hero.name, hero.id) for hero in self._heroes]
        for number, (name, pieces) in enumerate(piles.items()):
            taker = Choice(
                f"Who takes {name}", [("Leave it", None), ("The party’s stash", STASH_ID), *heroes]
            )
            grid.addWidget(label(f"{name} ×{sum(each.quantity for each in pieces)}", wrap=True), number, 0)
            grid.addWidget(taker, number, 1)
            self._takers.append((pieces, taker))
        grid.setColumnStretch(0, 1)
        return card(
            "What the fallen carried",
            grid,
            tools=(button("All to the stash", self._stash_all, "bag", "quiet"),),
        )

    def _stash_all(self) -> None:
        for _, taker in self._takers:
            taker.show_value(STASH_ID)

    def _finish(self) -> None:
        for cells in self._cells.values():
            for cell in cells:
                cell.interpretText()
        xp = {hero.id: self._total(hero.id) for hero in self._heroes}
        taken = [(piece, taker.value) for pieces, taker in self._takers if taker.value for piece in pieces]
        command = FinishEncounter(self._fight.encounter.id, tuple(xp.items()), tuple(taken))
        self._session.perform(command, self._end, then=self.accept)
