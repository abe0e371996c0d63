"""The sum behind the chosen action or attack, its exact odds, and the roll itself."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.commands.characters import RollCheck
from tdgs_desktop.rules.commands.using import UseAbility
from tdgs_desktop.rules.core.base_actions import DIFFICULTIES, BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import exact_percent, needed_face, percent
from tdgs_desktop.rules.core.stats import MAX_STAT, Stat
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.payload import uncounted_text
from tdgs_desktop.rules.sheet.actions import Action, actions_of
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.sheet_odds import check_odds, idle_damage_bonuses, reach_text, sheet_odds
from tdgs_desktop.rules.views.wording import summary_of
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.characters.sheet.roll_list import RollList
from tdgs_desktop.ui.common.tick_boxes import TickBoxes
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.bubble import keep_uncovered
from tdgs_desktop.ui.widgets.controls import Elided, add_action, button, label, show_text, tip, tool
from tdgs_desktop.ui.widgets.figure import SumView
from tdgs_desktop.ui.widgets.layouts import captioned, column, panel, row, scrolling
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.number_fields import Number


@dataclass(frozen=True)
class ActionKey:
    """Marks a string as an action's key, since stats and base actions are strings too."""

    key: str


class CheckPanel(EntityView):
    def __init__(self, session: Session, rolls: RollList) -> None:
        super().__init__(session)
        self._rolls = rolls
        self._subject: BaseAction | Stat | ActionKey = BaseAction.MELEE
        self._title, self._sum, self._against = Elided("heading"), SumView(), label("", "caption")
        self._difficulty, self._modifier = Number("Difficulty", 0, MAX_STAT, 10), Number("Modifier", -99, 99)
        self._odds, self._needs = label("", "figure"), label("", "muted", wrap=True)
        self._idle, self._unfold = (
            label("", "muted", wrap=True),
            button("Bonuses for other rolls", role="quiet"),
        )
        self._unfold.setCheckable(True)
        self._unfold.toggled.connect(self.refresh_all)
        self._roll = button("Roll", self.act, "dice", "primary")
        self._use = button("Use", self.act, "play", "primary")
        self._ticks = TickBoxes(34)
        self._ticks.changed.connect(self.refresh_all)
        presets = tool("more", "Named difficulties")
        with_menu(presets, self._preset_menu)
        for field in (self._difficulty, self._modifier):
            field.setKeyboardTracking(True)
            field.valueChanged.connect(self.refresh_all)
            field.returnPressed.connect(self.act)
        against = column(self._against, row((self._difficulty, 1), presets, gap=0), gap=2)
        numbers = row((against, 1), captioned("Modifier", self._modifier))
        odds, sums = (
            row(self._odds, (self._needs, 1), self._roll),
            scrolling(column(self._sum, row(self._unfold, None), self._idle, None, gap=2)),
        )
        self._rolling = panel(column(numbers, odds, margin=8), "well")
        self.setLayout(column(self._title, (sums, 1), self._ticks, self._rolling, self._use))
        keep_uncovered(self._rolling)
        self.setFocusProxy(self._difficulty)

    @property
    def rolled(self) -> bool:
        return self._action is None or self._action.use.rolled

    @property
    def _action(self) -> Action | None:
        return actions_of(self.sheet).get(self._subject.key) if isinstance(self._subject, ActionKey) else None

    def show_entity(self, id: Id) -> None:
        self._ticks.ask((), ())
        super().show_entity(id)

    def show_subject(self, subject: BaseAction | Stat | ActionKey) -> None:
        if subject != self._subject:
            self._ticks.ask((), ())
        self._subject = subject
        self._unfold.setChecked(False)
        self.refresh_all()

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        subject, action = self._subject, self._action
        numbers, notes = (self._difficulty.value(), self._modifier.value(), self._ticks.ticked), []
        if action:
            title, theirs = action.name, action.use.theirs
            odds = sheet_odds(self.campaign, entity.id, action.key, *numbers)
            if payload := odds.payload:
                notes += [f"Damage {payload.damage_text}: {payload.working}."] if payload.damage else []
                notes += (f"{each}." for each in uncounted_text(payload.parts))
            notes.append(f"Range: {reach_text(sheet, action.use)}.")
            if entry := action.ability or (None if action.is_weapon else action.item):
                notes.append(summary_of(self.campaign, entry, action.held.level if action.held else None))
        elif isinstance(subject, ActionKey):
            return  # It has just gone, and the list is about to pick another.
        else:
            title = f"{subject.full_name} check" if isinstance(subject, Stat) else subject
            theirs = None if isinstance(subject, Stat) else subject.pairing.theirs
            odds = check_odds(self.campaign, entity, subject, *numbers)
        rolled, check = self.rolled, odds.check
        self._ticks.ask(odds.questions, self._ticks.ticked)
        self._title.setText(title)
        base_action = action.use.action if action else subject if isinstance(subject, BaseAction) else None
        own = action.own if action else None
        never = [x for x in check.yours.lines if x in sheet.idle_stat_bonuses(base_action, own)]
        yours = Sum(check.yours.label, tuple(x for x in check.yours.lines if x not in never))
        never += sheet.idle_roll_bonuses(self.campaign, base_action, own)
        idle = [f"{x.source}: not counted, {x.why_not}." for x in never if x.value and rolled]
        idle += idle_damage_bonuses(sheet, action) if action else ()
        self._unfold.setVisible(bool(idle))
        self._unfold.setText(f"Bonuses for other rolls ({len(idle)})")
        show_text(self._idle, "\n".join(idle) * self._unfold.isChecked())
        if rolled:
            self._sum.show_sums(yours, bonuses=check.modifiers, notes=notes)
        else:
            self._sum.show_sums(notes=notes)
        self._against.setText(f"Target’s {theirs}" if theirs else "Difficulty")
        self._odds.setText(percent(check.chance))
        by_luck = check.needed != needed_face(check.advantage)
        self._needs.setText(f"needs {check.needed}+" + ", because of Luck" * by_luck)
        self._odds.setToolTip(tip(exact_percent(check.chance), *check.working))
        self._rolling.setVisible(rolled)
        self._use.setVisible(not rolled)

    def act(self) -> None:
        id, subject, action = self.entity_id, self._subject, self._action
        if action and not action.use.rolled:
            self.use(action, self._use, self._ticks.ticked)
            return
        against = (self._difficulty.value(), self._modifier.value(), self._ticks.ticked)
        command = (
            UseAbility(id, subject.key, None, *against)
            if isinstance(subject, ActionKey)
            else RollCheck(id, subject, *against)
        )
        self.session.perform(command, self._roll, then=partial(self._show_result, id))

    def _show_result(self, roller_id: Id) -> None:
        self._rolls.add(roller_id, self.session.events)
        if roller_id != self.entity_id:  # Another sheet was opened while the dice were being typed.
            self.show_events(self._roll)

    def _preset_menu(self, menu: QMenu) -> None:
        for name, difficulty in DIFFICULTIES.items():
            add_action(menu, f"{name} ({difficulty})", partial(self._difficulty.setValue, difficulty))
