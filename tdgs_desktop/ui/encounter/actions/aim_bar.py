"""The aim bar: the odds of the action being aimed, and the GM's adjustments to it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tdgs_desktop.rules.battlefield.position import CLOSE
from tdgs_desktop.rules.combat.attacks.attempt import aims_at_ground
from tdgs_desktop.rules.core.squares import Band, Direction
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Aim, Flanking
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.views.action_odds import concentration_warning, summarise_odds
from tdgs_desktop.rules.views.targeting import is_unopposed, needs_no_target, slides, tick_boxes
from tdgs_desktop.ui.common.tick_boxes import LONGEST, TickBoxes
from tdgs_desktop.ui.encounter.actions.aiming import Aiming
from tdgs_desktop.ui.encounter.common.button_row import ButtonRow, ButtonSpec
from tdgs_desktop.ui.encounter.common.selection import EncounterSelection
from tdgs_desktop.ui.widgets.controls import (
    Choice,
    Elided,
    ElidedLines,
    add_action,
    button,
    label,
    set_role,
    tip,
    tool,
)
from tdgs_desktop.ui.widgets.editors import editor_for
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.number_fields import Number

T = TypeVar("T")
_PICK_ONE = "Click a target, or step with T and press Enter"
_PICK_SEVERAL = "Click everyone who is caught, the target first; then Go"


class AimBar(QWidget):
    def __init__(self, selection: EncounterSelection, aiming: Aiming) -> None:
        super().__init__()
        self._selection, self._aiming = selection, aiming
        self._headline, self._details = label("", "strong", wrap=True), ElidedLines("footnote")
        self._headline.setAccessibleName("Odds")
        self._details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._details.setAccessibleName("Working")
        self._modifier, self._difficulty = Number("Modifier", -99, 99), Number("Difficulty", 0, 999, 10)
        self._modifier.setPrefix("Modifier ")
        self._difficulty.setPrefix("Difficulty ")
        self._slide = Choice(
            "Slide", [("Slide away", None), *((f"Slide {each.word}", each) for each in Direction)]
        )
        self._fumble = Choice(
            "On a 1", [("On a 1: roll d2", None), ("On a 1: a dud", False), ("On a 1: on the thrower", True)]
        )
        self._modifier.valueChanged.connect(lambda x: aiming.adjust(replace(aiming.aim, modifier=x)))
        self._difficulty.valueChanged.connect(lambda x: aiming.adjust(replace(aiming.aim, difficulty=x)))
        editor_for(self._slide, lambda x: aiming.adjust(replace(aiming.aim, direction=x)))
        editor_for(self._fumble, lambda x: aiming.adjust(replace(aiming.aim, fumble_on_self=x)))
        self.chips = ButtonRow("chip")
        self.chips.hide()
        self._ticks = TickBoxes(50)
        self._ticks.changed.connect(lambda: aiming.adjust(replace(aiming.aim, ticked=self._ticks.ticked)))
        self._folded: list[str] = []
        self._about_target = tool("more", "About the target")
        with_menu(self._about_target, self._fill_about_target)
        self._nearest = button("Each attacks the nearest", aiming.attack_nearest, "encounter")
        self._go = button("Go", self.commit, "dice", "primary")
        self._title = Elided("heading")
        controls = (self._slide, self._fumble, self._difficulty, self._modifier, self._nearest, self._go)
        stop = tool("close", "Stop aiming", aiming.stop)
        head = row((self._title, 1), self._about_target, *controls, stop, gap=5)
        self.setLayout(
            column(head, row((self._headline, 1), (self._ticks, 1)), (self._details, 1), self.chips, gap=1)
        )

    def refresh(self) -> None:
        aiming, fight = self._aiming, self._selection.fight
        if not (fight and aiming.option):
            return
        action, aim = aiming.option.action, aiming.aim
        use, crowd = action.use, len(aiming.actors) > 1
        self._title.setText(f"{len(aiming.actors)} × {action.name}" if crowd else action.name)
        self._modifier.show_value(aim.modifier)
        self._difficulty.show_value(aim.difficulty)
        self._slide.show_value(aim.direction)
        self._fumble.show_value(aim.fumble_on_self)
        self._difficulty.setVisible(is_unopposed(aiming.option) or use.scatter)
        self._slide.setVisible(not use.area and slides(use))
        self._fumble.setVisible(use.scatter)
        self._nearest.setVisible(crowd)
        self._go.setVisible(
            aiming.picks_several or needs_no_target(aiming.option) or (aiming.off_map and aims_at_ground(use))
        )
        chips = self._chips(Band, aim.band, None, lambda old, x: replace(old, band=x))
        if use.range in CLOSE:
            chips += self._chips(
                Flanking, aim.flanking, Flanking.NONE, lambda old, x: replace(old, flanking=x)
            )
        else:
            chips += self._chips(Cover, aim.cover, Cover.NONE, lambda old, x: replace(old, cover=x))
        self.chips.show_buttons(chips if aiming.off_map and use.range is not Range.SELF else ())
        self.chips.setVisible(bool(self.chips.specs))
        # With no map to take the room from, the working gets a second line.
        self._details.setMinimumHeight(self._details.fontMetrics().height() * (1 + aiming.off_map))
        self.show_odds()

    def show_odds(self) -> None:
        fight, declaration = self._selection.fight, self._aiming.declaration
        if not (fight and declaration and self._aiming.option):
            return
        # A question about a defender would be put on every attack, so it waits in a menu until it is ticked.
        asked, ticked = tick_boxes(fight, declaration), declaration.aim.ticked
        self._folded = [each for each, defending in asked.items() if defending and each not in ticked]
        self._about_target.setVisible(bool(self._folded))
        self._ticks.ask([each for each in asked if each not in self._folded], ticked)
        headline, lines, refused, exact = summarise_odds(fight, declaration, self._aiming.kind)
        headline = headline or (_PICK_SEVERAL if self._aiming.picks_several else _PICK_ONE)
        warning = concentration_warning(fight, declaration.actor_id, self._aiming.option, self._aiming.kind)
        lines = lines if refused else [*filter(None, (warning, *lines))]
        self._headline.setText(headline)
        self._details.setText(" · ".join(lines).replace("\n", " "))
        self.setToolTip(tip(headline, *exact, *lines))
        set_role(self._details, "problem" if refused else "warning" if warning else "footnote")

    def commit(self) -> None:
        """Uses the action, with any number that is still being typed."""
        self._modifier.interpretText()
        self._difficulty.interpretText()
        self._aiming.commit()

    def _fill_about_target(self, menu: QMenu) -> None:
        aim = self._aiming.aim
        for each in self._folded:
            tick = partial(self._aiming.adjust, replace(aim, ticked=(*aim.ticked, each)))
            add_action(menu, shortened(each[:1].upper() + each[1:], LONGEST), tick, checked=False)

    def _chips(
        self, values: Iterable[T], now: T, unset: T, aim_with: Callable[[Aim, T], Aim]
    ) -> list[ButtonSpec]:
        """A chip for each value. One click sets it, and a second clears it."""

        def choose(value: T) -> None:
            self._aiming.adjust(aim_with(self._aiming.aim, unset if value is now else value))

        names = {x: f"{x} cover" if isinstance(x, Cover) else str(x) for x in values if x is not unset}
        return [
            ButtonSpec(name, partial(choose, value), checked=value is now) for value, name in names.items()
        ]
