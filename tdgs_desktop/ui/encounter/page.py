"""The turn order, the map, the deeds of whoever's turn it is, and the log."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit

from tdgs_desktop.rules.campaign import by_name
from tdgs_desktop.rules.characters.deeds import deeds_of
from tdgs_desktop.rules.characters.entity import Roster
from tdgs_desktop.rules.combat.acting import act, attempt_of
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.preparing import add_combatant, new_encounter
from tdgs_desktop.rules.resolution import percent
from tdgs_desktop.rules.turns.rounds import begin_round, end_turn
from tdgs_desktop.ui.canvas.map_panel import MapPanel
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Choice, button, label, tool
from tdgs_desktop.ui.widgets.layouts import MARGIN, Flow, card, clear, column, row
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import Notice
from tdgs_desktop.workspace.workspace import new_id


class EncounterPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._which, self._who = Choice("Encounter"), Choice("Who to add")
        self._order, self._map = RowView("Turn order", ("", "")), MapPanel(session)
        self._round, self._odds, self._deeds = label("", "heading"), label("", "muted"), Flow()
        self._log, self._typed = QPlainTextEdit(readOnly=True), QCheckBox("Type in real dice")
        self._log.setAccessibleName("Log")
        self._next = button("Start", self._advance, "next", "primary")
        self._which.activated.connect(self.refresh_all)
        self._typed.clicked.connect(self._type_dice)
        self._map.aim_moved.connect(self._show_odds)
        self._map.aimed.connect(self._act)
        picking = row((self._which, 1), tool("add", "New encounter", self._new))
        adding = row((self._who, 1), button("Add", self._add))
        left = card("", picking, self._round, self._order, adding, self._typed, self._next)
        right = card("Log", self._log)
        left.setFixedWidth(240)
        right.setFixedWidth(280)
        middle = column((self._map, 1), card("", self._deeds, self._odds))
        self.setLayout(row(left, (middle, 1), right, margin=MARGIN))

    def show_record(self, id: str) -> None:
        self._which.show_value(id)
        self.refresh_all()

    def refresh(self, notice: Notice) -> None:
        campaign = self.campaign
        self._which.offer((each.name, each.id) for each in by_name(campaign.encounters.values()))
        self._who.offer(
            (x.name, x.id) for x in campaign.roster(Roster.CHARACTER) + campaign.roster(Roster.BESTIARY)
        )
        self._typed.setChecked(campaign.settings.players_type_dice)
        self._map.show_encounter(self._which.value)
        clear(self._deeds)
        if self._which.value is None:
            self._round.setText("Add an encounter with +")
            self._order.set_rows([])
            return
        fight = Fight(campaign, self._which.value)
        encounter = fight.encounter
        self._round.setText(f"Round {encounter.round}" if encounter.running else "Preparing")
        self._next.setText("End turn" if encounter.running else "Start")
        self._order.set_rows(
            Row(x.id, (fight.name(x), f"{fight.entity(x).hp} HP"), strong=x.id == encounter.current)
            for x in map(fight.combatant, encounter.order or encounter.members)
        )
        if encounter.current:
            for deed in deeds_of(fight.sheet(fight.combatant(encounter.current))).values():
                self._deeds.addWidget(
                    button(deed.name, partial(self._map.aim, Declaration(encounter.current, deed.key)))
                )
        events = (line.event for line in self.session.workspace.log(encounter.id, 100))
        self._log.setPlainText("\n\n".join("\n".join((event.text, *event.details)) for event in events))
        self._log.verticalScrollBar().setValue(self._log.verticalScrollBar().maximum())

    def _new(self) -> None:
        id = new_id()
        self.session.perform(
            "New encounter", lambda draft: new_encounter(draft, id), then=lambda: self.show_record(id)
        )

    def _add(self) -> None:
        id, who = self._which.value, self._who.value
        self.session.perform("Add combatant", lambda draft: add_combatant(draft, id, who), self._who)

    def _advance(self) -> None:
        id = self._which.value
        step = end_turn if id and self.campaign.encounters[id].running else begin_round
        self._map.aim(None)
        self.session.perform(self._next.text(), lambda draft: step(draft, id), self._next)

    def _type_dice(self, typed: bool) -> None:
        settings = replace(self.campaign.settings, players_type_dice=typed, gm_types_dice=typed)
        self.session.perform("Dice setting", lambda draft: draft.put(settings))

    def _show_odds(self, declaration: Declaration) -> None:
        strike = attempt_of(self.campaign, declaration).strikes[0]
        odds = f"{percent(strike.check.chance)}, needs {strike.check.needed}+" if strike.check else "No roll"
        self._odds.setText(f"{odds} · {strike.blow.damage_text}")

    def _act(self, declaration: Declaration) -> None:
        name = attempt_of(self.campaign, declaration).deed.name
        self.session.perform(
            name, lambda draft: act(draft, declaration), self._odds, then=lambda: self._map.aim(None)
        )
