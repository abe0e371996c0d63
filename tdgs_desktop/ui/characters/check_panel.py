"""The sum behind the chosen action or attack, its exact odds, and the roll itself."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QMenu

from tdgs_desktop.rules.base_actions import DIFFICULTIES, BaseAction
from tdgs_desktop.rules.characters.checks import difficulty_check
from tdgs_desktop.rules.characters.deeds import Deed, blow_of, deeds_of
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import Sheet
from tdgs_desktop.rules.characters.sheet_use import deed_check, idle_damage_bonuses, roll_against, roll_deed
from tdgs_desktop.rules.events import Event
from tdgs_desktop.rules.library.wording import summary_of
from tdgs_desktop.rules.resolution import needed_face, percent
from tdgs_desktop.rules.stats import MAX_STAT, Stat
from tdgs_desktop.ui.characters.entity_view import EntityView
from tdgs_desktop.ui.characters.parts import captioned, say
from tdgs_desktop.ui.characters.using import use
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Number, add_action, button, label, tip, tool
from tdgs_desktop.ui.widgets.elided import Elided
from tdgs_desktop.ui.widgets.layouts import column, panel, row, scrolling
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.sum_view import SumView
from tdgs_desktop.workspace.notice import Notice


@dataclass(frozen=True)
class DeedKey:
    key: str


class CheckPanel(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._subject: BaseAction | Stat | DeedKey = BaseAction.MELEE
        self._title, self._sum, self._against = Elided("heading"), SumView(), label("", "caption")
        self._difficulty, self._modifier = Number("Difficulty", 0, MAX_STAT, 10), Number("Modifier", -99, 99)
        self._odds, self._needs = label("", "figure"), label("", "muted", wrap=True)
        self._result = label("", "strong", wrap=True)
        self._result.hide()
        self._roll, self._use = (
            button("Roll", self.act, "dice", "primary"),
            button("Use", self.act, "play", "primary"),
        )
        presets = tool("more", "Named difficulties")
        with_menu(presets, self._preset_menu)
        for field in (self._difficulty, self._modifier):
            field.setKeyboardTracking(True)
            field.valueChanged.connect(self.refresh_all)
            field.returnPressed.connect(self.act)
        against = column(self._against, row((self._difficulty, 1), presets, gap=0), gap=2)
        figures = row((against, 1), captioned("Modifier", self._modifier))
        self._rolling = panel(
            column(figures, row(self._odds, (self._needs, 1), self._roll), margin=8), "well"
        )
        self.setLayout(
            column(self._title, (scrolling(column(self._sum)), 1), self._result, self._rolling, self._use)
        )
        self.setFocusProxy(self._difficulty)

    @property
    def verb(self) -> str:
        return "Use" if self._deed and not self._deed.use.rolled else "Roll"

    @property
    def _deed(self) -> Deed | None:
        return deeds_of(self.sheet).get(self._subject.key) if isinstance(self._subject, DeedKey) else None

    def show_entity(self, id: str | None) -> None:
        self._result.hide()
        super().show_entity(id)

    def show_subject(self, subject: BaseAction | Stat | DeedKey) -> None:
        self._subject = subject
        self._result.hide()
        self.refresh_all()

    def refresh(self, notice: Notice) -> None:
        if notice.unlogged:
            self._result.hide()  # The roll may have been undone.
        super().refresh(notice)

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        subject, deed = self._subject, self._deed
        figures, notes = (self._difficulty.value(), self._modifier.value()), []
        if deed:
            title, theirs, check = deed.name, deed.use.theirs, deed_check(sheet, deed, *figures)
            if (blow := blow_of(sheet, deed, entity.id)).parts:
                notes.append(f"Damage {blow.damage_text}: {blow.working}.")
            notes += idle_damage_bonuses(sheet, deed)
            if entry := deed.ability or (None if deed.is_weapon else deed.item):
                notes.append(summary_of(self.campaign, entry, deed.held.level if deed.held else None))
        elif isinstance(subject, DeedKey):
            return  # It has just gone, and the list is about to pick another.
        else:
            title = f"{subject.full_name} check" if isinstance(subject, Stat) else subject
            theirs = None if isinstance(subject, Stat) else subject.pairing.theirs
            check = difficulty_check(self.campaign, entity, subject, *figures)
        rolled = self.verb == "Roll"
        self._title.setText(title)
        action = deed.use.action if deed else subject if isinstance(subject, BaseAction) else None
        modifiers = check.modifiers.plus(*sheet.idle_roll_bonuses(self.campaign, action))
        if rolled:
            self._sum.show_sums(check.yours, bonuses=modifiers, notes=notes)
        else:
            self._sum.show_sums(notes=notes)
        self._against.setText(f"Their {theirs}" if theirs else "Difficulty")
        self._odds.setText(percent(check.chance))
        self._needs.setText(
            f"needs {check.needed}+" + ", by Luck" * (check.needed != needed_face(check.advantage))
        )
        self._odds.setToolTip(tip(*check.working))
        self._rolling.setVisible(rolled)
        self._use.setVisible(not rolled)

    def act(self) -> None:
        figures, deed = (self._difficulty.value(), self._modifier.value()), self._deed
        if deed and not deed.use.rolled:
            use(self, self._use, deed)
        elif deed:
            self.report(deed.name, self._roll, roll_deed, deed.key, *figures, show=self._show_result)
        else:
            self.report("Roll", self._roll, roll_against, self._subject, *figures, show=self._show_result)

    def _show_result(self, events: list[Event]) -> None:
        say(self._result, "\n".join(event.text for event in events))

    def _preset_menu(self, menu: QMenu) -> None:
        for name, difficulty in DIFFICULTIES.items():
            add_action(menu, f"{name} ({difficulty})", partial(self._difficulty.setValue, difficulty))
