"""The tab of house rules."""

from collections.abc import Iterable
from operator import attrgetter

from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from tdgs_desktop.rules.commands.settings import SETTING_LABELS, ChangeSetting
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.campaign import SETTINGS_ID, Settings
from tdgs_desktop.rules.party.settings import LIMITS, SQUARE_SIZES
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Choice, Decimal, Number, each_of, label
from tdgs_desktop.ui.widgets.editors import InputWidget
from tdgs_desktop.ui.widgets.layouts import card, column, row, scrolling
from tdgs_desktop.workspace.notice import ChangeNotice


class SettingsTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._form = Binding(session, self, Settings)
        dice = [(f"d{n}", n) for n in sorted({4, 6, 8, 10, 12, 20, self.campaign.settings.initiative_die})]
        table = card(
            "At the table",
            self._choice("structure", "For new encounters. Each can have its own.", each_of(Structure)),
            self._choice("initiative_die", "Rolled and summed in the DiceMob structure.", dice),
            self._square(),
            self._switch("players_type_dice", "The program asks for their results."),
            self._switch("gm_types_dice", "The same, for everyone else."),
        )
        pace = card(
            "Rest and reward",
            self._number("short_rests", "How many are allowed between two scenes."),
            self._number("xp_percent", "Scales what challenges award.", "%"),
            None,
        )
        optional = card(
            "Optional rules",
            self._switch("high_ground", "Attacking from a higher square gives a bonus."),
            self._switch("stray_shots", "A ranged miss still hits something."),
            self._switch("technology", "Hack, Interface, Scan, Repair and Override."),
            self._switch("psionics", "Mind Probe, Telepathy, Telekinesis, Dominate and Psi Sense."),
        )
        readings = card(
            "Where the rulebook reads two ways",
            self._choice(
                "minimum_through_pools",
                "The rule says that every hit costs 1 HP. The energy shield example takes none.",
                (("Still costs 1 HP", True), ("Costs nothing", False)),
            ),
            self._choice(
                "price_by_new_value",
                "From 10 to 11 costs 100 XP in the examples, and 50 XP by the rule.",
                (("The value bought", True), ("The value held", False)),
            ),
            None,
        )
        columns = ((column(table, (pace, 1), gap=12), 1), (column(optional, (readings, 1), gap=12), 1))
        self.setLayout(column(scrolling(column(row(*columns, gap=12), None))))

    def refresh(self, notice: ChangeNotice) -> None:
        self._form.show(SETTINGS_ID)

    def _bind(self, setting: str, control: InputWidget) -> QWidget:
        control.setAccessibleName(SETTING_LABELS[setting])
        return self._form.bind(control, attrgetter(setting), lambda _, value: ChangeSetting(setting, value))

    def _line(self, setting: str, meaning: str, control: InputWidget, *more: QWidget) -> QLayout:
        for each in (self._bind(setting, control), *more):
            each.setAccessibleDescription(meaning)
        words = column(label(SETTING_LABELS[setting], "strong"), label(meaning, "muted", wrap=True), gap=0)
        return row((words, 1), control, *more, margin=4)

    def _switch(self, setting: str, meaning: str) -> QLayout:
        box = QCheckBox("Off")
        box.toggled.connect(lambda on: box.setText("On" if on else "Off"))
        box.setMinimumWidth(3 * self.fontMetrics().height())
        return self._line(setting, meaning, box)

    def _choice(self, setting: str, meaning: str, options: Iterable[tuple[str, object]]) -> QLayout:
        return self._line(setting, meaning, Choice("", options))

    def _number(self, setting: str, meaning: str, suffix: str = "") -> QLayout:
        box = Number("", *LIMITS[setting])
        box.setSuffix(suffix)
        return self._line(setting, meaning, box)

    def _square(self) -> QLayout:
        size = Decimal("", *SQUARE_SIZES)
        unit = self._bind("square_unit", QLineEdit(maxLength=12))
        unit.setMaximumWidth(4 * self.fontMetrics().height())
        return self._line(
            "square_size", "For distances as they are shown. The rules count squares.", size, unit
        )
