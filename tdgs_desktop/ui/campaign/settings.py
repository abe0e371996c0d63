"""The campaign's house rules."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLayout, QWidget

from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.campaign import Settings
from tdgs_desktop.rules.party.settings import LIMITS, SQUARE_SIZES, change_settings
from tdgs_desktop.ui.common.saved_text import SavedLine
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, each_of, label
from tdgs_desktop.ui.widgets.layouts import card, column, row, scrolling
from tdgs_desktop.workspace.notice import ChangeNotice


class SettingsTab(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._showers: dict[str, Callable[[Any], object]] = {}
        dice = [
            (f"d{sides}", sides)
            for sides in sorted({4, 6, 8, 10, 12, 20, self.campaign.settings.initiative_die})
        ]
        table = card(
            "At the table",
            self._choice(
                "structure",
                "Turn structure",
                "For new encounters. Each can have its own.",
                each_of(Structure),
            ),
            self._choice(
                "initiative_die", "Initiative die", "Rolled and summed in the DiceMob structure.", dice
            ),
            self._square(),
            self._switch(
                "players_type_dice", "Players roll real dice", "The program asks for their results."
            ),
            self._switch("gm_types_dice", "The GM rolls real dice", "The same, for everyone else."),
        )
        pace = card(
            "Rest and reward",
            self._number("short_rests", "Short rests", "How many are allowed between two scenes."),
            self._number("xp_percent", "XP rate", "Scales what challenges award.", "%"),
            None,
        )
        optional = card(
            "Optional rules",
            self._switch("high_ground", "High ground", "Attacking from a higher square gives a bonus."),
            self._switch("stray_shots", "Stray shots", "A ranged miss still hits something."),
            self._switch("technology", "Technology actions", "Hack, Interface, Scan, Repair and Override."),
            self._switch(
                "psionics", "Psionic actions", "Mind Probe, Telepathy, Telekinesis, Dominate and Psi Sense."
            ),
        )
        readings = card(
            "Where the rulebook reads two ways",
            self._choice(
                "minimum_through_pools",
                "A hit that a shield soaks up whole",
                "The rule says that every hit costs 1 HP. The energy shield example takes none.",
                (("Still costs 1 HP", True), ("Costs nothing", False)),
            ),
            self._choice(
                "price_by_new_value",
                "A stat point is priced by",
                "From 10 to 11 costs 100 XP in the examples, and 50 XP by the rule.",
                (("The value bought", True), ("The value held", False)),
            ),
            None,
        )
        columns = ((column(table, (pace, 1), gap=12), 1), (column(optional, (readings, 1), gap=12), 1))
        self.setLayout(column(scrolling(column(row(*columns, gap=12), None))))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Settings):
            for field, show in self._showers.items():
                show(getattr(self.campaign.settings, field))

    def _set(self, field: str, value: object, control: QWidget) -> None:
        step = f"Change “{control.accessibleName()}”"
        if not self.session.perform_closure(
            step, lambda draft: change_settings(draft, **{field: value}), control
        ):
            self.refresh_all()

    def _switch(self, field: str, name: str, meaning: str) -> QLayout:
        box = QCheckBox("Off")
        box.setAccessibleName(name)
        box.clicked.connect(lambda on: self._set(field, on, box))
        box.toggled.connect(lambda on: box.setText("On" if on else "Off"))
        self._showers[field] = box.setChecked
        box.setMinimumWidth(3 * self.fontMetrics().height())
        return _line(name, meaning, box)

    def _choice(self, field: str, name: str, meaning: str, options: Iterable[tuple[str, Any]]) -> QLayout:
        box = Choice(name, options)
        box.activated.connect(lambda: self._set(field, box.value, box))
        self._showers[field] = box.show_value
        return _line(name, meaning, box)

    def _number(self, field: str, name: str, meaning: str, suffix: str = "") -> QLayout:
        box = Number(name, *LIMITS[field])
        box.setSuffix(suffix)
        box.valueChanged.connect(lambda value: self._set(field, value, box))
        self._showers[field] = box.show_value
        return _line(name, meaning, box)

    def _square(self) -> QLayout:
        size = QDoubleSpinBox(minimum=SQUARE_SIZES[0], maximum=SQUARE_SIZES[1])
        size.setKeyboardTracking(False)
        size.setAccessibleName("Size of a square")
        size.valueChanged.connect(lambda value: self._set("square_size", value, size))
        unit: SavedLine = SavedLine(
            self.session, "Unit of length", lambda text: self._set("square_unit", text, unit)
        )
        unit.setMaxLength(12)
        unit.setMaximumWidth(4 * self.fontMetrics().height())

        def show_size(value: float) -> None:
            with QSignalBlocker(size):
                size.setValue(value)

        self._showers |= {"square_size": show_size, "square_unit": unit.show_text}
        return _line(
            "Size of a square", "For distances as they are shown. The rules count squares.", size, unit
        )


def _line(name: str, meaning: str, *controls: QWidget) -> QLayout:
    for control in controls:
        control.setAccessibleDescription(meaning)
    return row(
        (column(label(name, "strong"), label(meaning, "muted", wrap=True), gap=0), 1), *controls, margin=4
    )
