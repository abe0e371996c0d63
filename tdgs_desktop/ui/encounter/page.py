"""The Encounter page: the order, the map or the board, the actions, the combatant and the log."""

from functools import partial, reduce

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QCursor, QHideEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget, QWidget

from tdgs_desktop.rules.commands.combat import Advance
from tdgs_desktop.rules.commands.encounters import SetPrepNotes
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import by_name
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import Encounter, Phase
from tdgs_desktop.rules.views.labels import stage_text
from tdgs_desktop.rules.views.targeting import needs_no_target
from tdgs_desktop.rules.views.turn_options import advance_label
from tdgs_desktop.ui.canvas.drawing import cell_rect
from tdgs_desktop.ui.canvas.suggestion_art import draw_suggestion
from tdgs_desktop.ui.common.layout_memory import last_encounter, remember_encounter
from tdgs_desktop.ui.encounter.actions.action_bar import ACTION_KEYS, ANSWER_KEYS, ActionBar
from tdgs_desktop.ui.encounter.actions.aim_bar import AimBar
from tdgs_desktop.ui.encounter.actions.aiming import Aiming
from tdgs_desktop.ui.encounter.actions.opening_steps import OpeningSteps
from tdgs_desktop.ui.encounter.arrangement import Arrangement
from tdgs_desktop.ui.encounter.combatants.add_box import AddBox
from tdgs_desktop.ui.encounter.combatants.order_list import CombatantList, OrderModel
from tdgs_desktop.ui.encounter.combatants.panel import CombatantPanel
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.encounter.header import EncounterHeader
from tdgs_desktop.ui.encounter.log_panel import LogPanel
from tdgs_desktop.ui.encounter.shortcuts import bind
from tdgs_desktop.ui.encounter.tables_panel import TablesPanel
from tdgs_desktop.ui.map_editor.map_panel import BIG_KEY, MapPanel
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Handler, button, label, show_text, text_box, tip
from tdgs_desktop.ui.widgets.layouts import column, empty_state, panel, row, splitter
from tdgs_desktop.workspace.notice import ChangeNotice

LEAST_SIZE = QSize(820, 480)


class EncounterPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selection = selection = EncounterSelection(session, self)
        self._shown: Id | None = None
        self._next = button("Begin", self._advance, "next", "primary")
        self._bars = QStackedWidget()
        self._aiming, self._map = Aiming(selection, self._bars), MapPanel(session)
        self._header = EncounterHeader(selection, self._map.bar)
        self._model = OrderModel(selection)
        self._order = CombatantList(selection, self._model, "Turn order")
        self._board = CombatantList(selection, self._model, "Combatants", as_cards=True)
        self._round, self._phase, self._add = label("", "heading"), label("", "caption"), AddBox(selection)
        self._opening, self._actions = OpeningSteps(selection), ActionBar(selection, self._aiming)
        self._odds = AimBar(selection, self._aiming)
        self._combatant, self._log = CombatantPanel(selection), LogPanel(selection)
        self._notes = text_box("Prep notes", "Tactics, secrets, treasure. Only you see this.")
        self._header.form.bind(self._notes, lambda x: x.notes, lambda x, new: SetPrepNotes(x.id, new))
        self._lay_out()
        self._connect()
        self._bind_keys()

    def show_record(self, id: str) -> None:
        self.selection.show_encounter(id)

    def kit_id(self) -> Id | None:
        return self.selection.encounter_id

    def keep_clear(self, covered: int) -> None:
        self._body.keep_clear(covered, self._in_play() if covered else QRect())

    def refresh(self, notice: ChangeNotice) -> None:
        selection = self.selection
        if selection.fight is None:
            last, encounters = last_encounter(self.session.workspace.path), self.campaign.encounters.values()
            likeliest = sorted(by_name(encounters), key=lambda x: (x.id != last, not x.running))
            selection.encounter_id = likeliest[0].id if likeliest else None
        self._header.form.show(selection.encounter_id)
        fight = selection.fight
        self._body.setVisible(fight is not None)
        self._empty.setVisible(fight is None)
        if another := selection.encounter_id != self._shown:
            self._shown = selection.encounter_id
            remember_encounter(self.session.workspace.path, self._shown or "")
            self._map.show_encounter(self._shown)
            self._log.refresh_all()
        new_turn = selection.follow_turn()
        aimed = (*self._aiming.actors, *self._aiming.aim.targets)
        still_here = fight and all(id in fight.encounter.members for id in aimed)
        # A logged event is the action itself, or something that has changed its odds.
        outdated = new_turn or notice.logged or not still_here
        if self._aiming.option and outdated and not self._aiming.awaits_dice:
            self._aiming.reset()
            self._show_aiming()
        if fight is None:
            self._model.refresh({})
            return
        self._show_round(fight.encounter)
        self._header.show_encounter(fight.encounter)
        self._combatant.refresh()
        self._board.setVisible(fight.board is None)
        self._show_bar()
        if another:
            self._body.place(refit=True)
        if fight.board is None:
            self._map.big.setChecked(False)
        self._map.select([each.id for each in selection.selected])
        self._map.mark(selection.square)
        for each in (self._order, self._board):
            each.show_selection()
            if new_turn:
                each.reveal(fight.encounter.current, len(fight.encounter.order))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # Another page needs the page bar.
            self._map.big.setChecked(False)

    def _lay_out(self) -> None:
        tabs = QTabWidget()
        tabs.setAccessibleName("Log and notes")
        tabs.addTab(self._log, "Log")
        tabs.addTab(panel(column(self._notes, margin=2)), "Notes")
        tabs.addTab(TablesPanel(self.selection), "Tables")
        tabs.setCornerWidget(self._log.search)
        tabs.currentChanged.connect(lambda number: self._log.search.setVisible(number == 0))
        order = panel(column(row(self._round, self._phase, (self._add, 1)), (self._order, 1), gap=3))
        shares: dict[QWidget, int] = {order: 2350, self._combatant: 2750, tabs: 1900}
        parts = splitter("encounter_side", shares, gap=7)
        parts.setOrientation(Qt.Orientation.Vertical)
        for part in shares:  # Each keeps its height, whoever is selected.
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            part.setMinimumHeight(90)
        for each in (self._opening, self._actions, self._odds):
            self._bars.addWidget(each)
        stage = panel(column((self._map, 1), (self._board, 100), gap=0))
        side = panel(column(parts, margin=6), "side")
        self._body = Arrangement(self._header, stage, self._bars, self._next, side, self._map.view.held_still)
        starts = (
            button("New encounter", self._header.new_encounter, "map", "primary"),
            button("Without a map", partial(self._header.new_encounter, on_grid=False), "add"),
        )
        advice = "Prepare a fight now or run one on the spot, on a grid or without a map."
        self._empty = empty_state("encounter", "No encounters yet", advice, *starts)
        self.setLayout(column(self._body, self._empty))
        self.setMinimumSize(LEAST_SIZE)

    def _connect(self) -> None:
        aiming = self._aiming
        self.selection.changed.connect(lambda: self._on_changed(ChangeNotice()))
        aiming.changed.connect(self._show_aiming)
        aiming.changed.connect(self._show_bar)
        aiming.began.connect(self._aim_at_pointer)
        self._actions.suggesting.changed.connect(self._draw_suggestion)
        aiming.moved.connect(self._odds.show_odds)
        self._header.brief.connect(self._map.set_brief)
        self._map.big.toggled.connect(self._show_big_map)
        self._opening.reflowed.connect(self._body.place)
        self._opening.forecast_wanted.connect(self._header.show_forecast)
        self._map.selected.connect(self.selection.select)
        self._map.pointed.connect(self.selection.point_at)
        self._map.add_wanted.connect(partial(self._type_in, self._add))
        self._map.aim_moved.connect(aiming.follow)
        self._map.aimed.connect(self._aimed_on_map)
        self._map.aim_cancelled.connect(aiming.stop)
        self._map.combatant_menu.connect(self._menu_for)
        for each in (self._order, self._board):
            each.chosen.connect(aiming.pick)
            each.pointed.connect(self._point_at)
            each.menu_wanted.connect(self._combatant.show_menu)

    def _bind_keys(self) -> None:
        for noun, hotkeys in (("Action", ACTION_KEYS), ("Answer", ANSWER_KEYS)):
            press = self._actions.buttons.press_hotkey
            bind(self, {key: (f"{noun} {n}", partial(press, key)) for n, key in enumerate(hotkeys, 1)})
        always: dict[str, tuple[str, Handler]] = {
            "E": ("End the turn, or decline to answer", self._advance),
            BIG_KEY: ("Big map, and back", self._toggle_big_map),
            "M": ("More actions", self._actions.more.click),
            "A": ("Add combatants, under the pointer if it is on the map", self._start_adding),
            "H": ("Hurt or heal the selection", partial(self._type_in, self._combatant.amount)),
            "C": ("Add a condition", self._combatant.add_condition),
            "Ctrl+D": ("The dice box", partial(self._type_in, self._log.dice)),
        }
        while_aiming: dict[str, tuple[str, Handler]] = {
            "T": ("Next target", partial(self._cycle, 1)),
            "Shift+T": ("Previous target", partial(self._cycle, -1)),
            "X": ("Tick or untick the target", self._tick),
            "N": ("Each attacker takes the nearest enemy", self._aiming.attack_nearest),
            "Return Enter": ("Act on the target", self._odds.commit),
            "Escape": ("Stop aiming", self._aiming.stop),
        }
        bind(self, always)
        self._aim_keys = bind(self, while_aiming)
        self.session.dice_due.connect(self._enable_keys)
        self._enable_keys()

    def _enable_keys(self) -> None:
        self._actions.setEnabled(not self.session.due)  # The choice is made; only the dice are awaited.
        for each in self._aim_keys:
            each.setEnabled(self._aiming.option is not None and not self.session.due)

    def _in_play(self) -> QRect:
        """The part of the map's panel with whoever acts or is selected, and what is aimed at."""
        view, aim = self._map.view, self._aiming.aim
        ids = (*self._aiming.actors, *aim.targets) or [each.id for each in self.selection.selected]
        boxes = [box for id in ids if (box := view.map_scene.boxes.get(id))]
        boxes += [cell_rect(aim.square)] if aim.square else []
        found = reduce(QRect.united, (view.mapFromScene(each).boundingRect() for each in boxes), QRect())
        return found.intersected(view.rect()).translated(view.mapTo(self._map, QPoint()))

    def _show_round(self, encounter: Encounter) -> None:
        self._round.setText(stage_text(encounter))
        rehearsal = "Rehearsal" if encounter.rehearsal else ""
        show_text(self._phase, "Instants" if encounter.phase is Phase.INSTANT else rehearsal)
        text = advance_label(encounter)
        self._next.setText(text)
        self._next.setAccessibleName(text)
        self._next.setToolTip(tip(f"{text} (E)"))

    def _show_bar(self) -> None:
        fight, aiming = self.selection.fight, self._aiming.option is not None
        playing = fight is not None and (fight.encounter.running or self.selection.out_of_turn)
        shown = self._odds if aiming else self._actions if playing else self._opening
        if shown is not self._actions:
            self._actions.suggesting.drop()
        shown.refresh()
        if shown is self._odds and self._actions.isAncestorOf(self.focusWidget() or self):
            self._order.setFocus()  # Or it would pass to a number box, which keeps the aiming keys.
        self._bars.setCurrentWidget(shown)
        self._model.refresh(self._aiming.odds())

    def _show_aiming(self) -> None:
        self._map.aim(self._aiming.declaration)
        if (option := self._aiming.option) and option.action.use.area and needs_no_target(option):
            self._draw_aim()  # It lies round its user, so there is no pointer to wait for.
        for each in (self._order, self._board):
            each.set_picking(self._aiming.option is not None)
        self._enable_keys()

    def _aimed_on_map(self, declaration: Declaration) -> None:
        if declaration.aim != self._aiming.aim:
            self._aiming.follow(declaration)
        pointer = (self._map, self._map.mapFromGlobal(QCursor.pos()))
        self._aiming.commit(pointer if self._map.underMouse() else None)

    def _point_at(self, id: Id) -> None:
        if self._aiming.option and not self.session.due:
            self._aiming.point_at(id)
            self._draw_aim()

    def _aim_at_pointer(self) -> None:
        """Aims at whomever the mouse already rests on, as an action chosen by key moves no mouse."""
        for each in (self._order, self._board):
            if id := each.under_mouse():
                self._point_at(id)
        if self._map.view.viewport().underMouse():
            self._map.view.tool.hover(self._map.view.pointer)

    def _cycle(self, step: int) -> None:
        self._aiming.cycle(step)
        self._draw_aim()

    def _draw_aim(self) -> None:
        self._model.refresh(self._aiming.odds())
        if declaration := self._aiming.declaration:
            self._map.show_aim(declaration)

    def _draw_suggestion(self) -> None:
        shown = self._actions.suggesting.shown
        draw_suggestion(self._map.view.map_scene.suggestion, shown.marks if shown else ())

    def _tick(self) -> None:
        if self._aiming.pointed:
            self._aiming.pick(self._aiming.pointed)

    def _start_adding(self) -> None:
        self._map.point_under_mouse()
        self._type_in(self._add)

    def _type_in(self, field: QWidget) -> None:
        self._map.big.setChecked(False)
        field.setFocus()

    def _show_big_map(self, big: bool) -> None:
        if big:
            self._map.view.setFocus()  # Or it would pass from what is hidden to an action's button.
        self.wants_window.emit(big)
        self._body.show_only_stage(big)

    def _toggle_big_map(self) -> None:
        if self._map.big.isVisible():
            self._map.big.toggle()

    def _menu_for(self, ids: tuple[Id, ...], point: QPoint) -> None:
        self.selection.select(ids)
        self._combatant.show_menu(point)

    def _advance(self) -> None:
        if id := self.selection.encounter_id:
            self.session.perform(Advance(id), self._next)
