"""The dialog that ends a scene: the XP proposed for the GM to amend, and what the fallen carried."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QWidget

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.experience import challenge_xp, difficulty_name, personal_difficulty
from tdgs_desktop.rules.combat.setup.finishing import FoeChallenge, challenges, earners, loot
from tdgs_desktop.rules.commands.encounters import FinishEncounter
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import listed, shortened, with_count
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.ui.common.editable_table import EditableTable
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import card
from tdgs_desktop.ui.widgets.rows import Cell, Row

XP_LIMITS = (0, 1_000_000)


class FinishDialog(Dialog):
    """Ends a scene. Each edit of a cell amends one `FinishEncounter`, which the main button performs."""

    def __init__(self, session: Session, fight: Fight, parent: QWidget) -> None:
        super().__init__(parent, f"End the scene: {shortened(fight.encounter.name)}")
        self._session, self._campaign, self._foes = session, fight.campaign, challenges(fight)
        self._heroes = {each.entity_id: fight.name(each) for each in earners(fight)}
        self._piles = Counter[str]()
        for piece in loot(fight):
            self._piles[piece.name] += piece.quantity
        self._xp = EditableTable(
            session, "XP awards", ("Overcome", *self._heroes.values()), None, self._amend
        )
        self._xp.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._xp.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self._loot = EditableTable(session, "Loot", ("Item", "Who takes it"), 0, self._amend)
        self._loot.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._amend(FinishEncounter(fight.encounter.id, frozenset(x.name for x in self._foes if x.overcome)))
        self._end = button("End the scene", self._finish, "tick", "primary")
        note = "Scene cooldowns, worn armour and short conditions reset. HP and spent daily abilities stay."
        if not all(all(each.fallen) for each in self._foes):
            note = f"Tick those who fled or yielded: they turn neutral. {note}"
        if names := ", ".join(each.payload.name for each in fight.encounter.bombs):
            note = f"{names}: still on the field, and will not go off. {note}"
        awards = self._xp if self._heroes else label("No player character lived through this.", "muted")
        carried = self._loot if self._piles else label("Nothing to take.", "muted")
        tools = (button("All to the stash", self._stash_all, "bag", "quiet"),) if self._piles else ()
        why = [label(text, "muted", wrap=True)] if (text := self._why_none()) else []
        self.lay_out(
            card("Experience", awards, *why),
            (card("What the fallen carried", carried, *[None] * (not self._piles), tools=tools), 1),
            label(note, "muted", wrap=True),
            main=self._end,
            leave="Not yet",
        )
        self._end.setDefault(False)  # Enter finishes a number, not the scene.
        line = self.fontMetrics().height()
        wanted = QSize(line * max(37, 15 + 7 * len(self._heroes)), line * 35)
        self.resize(wanted.boundedTo(parent.window().size()))

    def _why_none(self) -> str:
        easy = [x.name for x in self._foes if any(min(each) < 1 for each in x.difficulties.values())]
        even = challenge_xp(personal_difficulty(0), percent=self._campaign.settings.xp_percent)
        return bool(easy) * (
            f"Too easy: {listed(map(shortened, easy))}. XP goes by how hard a foe is to hit, however hard it "
            f"hits back. For a real danger, type a figure or a Bonus: an even match is worth {even}."
        )

    def _amend(self, command: Command) -> bool:
        assert isinstance(command, FinishEncounter)
        self._command = command
        bonuses = [
            Cell(command.bonus_xp.get(x, 0), partial(self._with_bonus, x), XP_LIMITS) for x in self._heroes
        ]
        totals = (str(command.total_xp(self._campaign, self._foes, id)) for id in self._heroes)
        bonus = Row(
            "bonus", ("Bonus", *(str(x.value) for x in bonuses)), editable=dict(enumerate(bonuses, 1))
        )
        total = Row("total", ("Total XP", *totals), strong=True)
        self._xp.set_rows([*map(self._foe_row, self._foes), bonus, total])
        self._loot.set_rows(map(self._loot_row, self._piles))
        return True

    def _foe_row(self, foe: FoeChallenge) -> Row:
        count, cells = len(foe.fallen), dict[int, Cell]()
        texts = [f"{with_count(shortened(foe.name, 30), count)}\n{sum(foe.fallen)} down"]
        if not all(foe.fallen):
            cells[0] = Cell(foe.name in self._command.overcome, partial(self._with_overcome, foe.name))
        tooltip = ["Difficulty is 11 less the advantage of the first roll. At 0 or less there is no XP."]
        for column, (id, name) in enumerate(self._heroes.items(), 1):
            tooltip.append(f"{name}: {', '.join(map(str, sorted({*foe.difficulties[id]})))}")
            xp = self._command.xp(self._campaign, foe, id)
            ends = (difficulty_name(pick(foe.difficulties[id])) for pick in (min, max))
            texts.append(f"{xp}\n{' to '.join(dict.fromkeys(ends))}")
            cells[column] = Cell(xp, partial(self._with_xp, foe.name, id), XP_LIMITS)
        return Row(
            f"foe {foe.name}", tuple(texts), tuple(tooltip), icon="" if 0 in cells else "tick", editable=cells
        )

    def _loot_row(self, name: str) -> Row:
        names: dict[Id | None, str] = {None: "Leave it", STASH_ID: "The party’s stash"}
        names.update(self._heroes.items())
        taker, options = self._command.takers.get(name), [(text, id) for id, text in names.items()]
        cell = Cell(taker, lambda id: self._with_taker([name], id), options=options)
        return Row(name, (f"{name} ×{self._piles[name]}", names[taker]), editable={1: cell})

    def _with_overcome(self, name: str, overcome: bool) -> Command:
        kinds = self._command.overcome | {name} if overcome else self._command.overcome - {name}
        others = {key: xp for key, xp in self._command.amended_xp.items() if key[0] != name}
        return replace(self._command, overcome=kinds, amended_xp=others)

    def _with_xp(self, name: str, entity_id: Id, xp: int) -> Command:
        return replace(self._command, amended_xp={**self._command.amended_xp, (name, entity_id): xp})

    def _with_bonus(self, entity_id: Id, xp: int) -> Command:
        return replace(self._command, bonus_xp={**self._command.bonus_xp, entity_id: xp})

    def _with_taker(self, names: Iterable[str], taker_id: Id | None) -> Command:
        return replace(self._command, takers={**self._command.takers, **dict.fromkeys(names, taker_id)})

    def _stash_all(self) -> None:
        self._loot.commit()
        self._amend(self._with_taker(self._piles, STASH_ID))

    def _finish(self) -> None:
        self._session.saving.emit()
        self._session.perform(self._command, self._end, then=self.accept)
