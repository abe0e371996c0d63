"""The tab of house rules."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QPushButton, QWidget

from tdgs_desktop.rules.commands.settings import SETTING_LABELS, ChangeSetting
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.creation.starting_rules import allowed
from tdgs_desktop.rules.model.campaign import SETTINGS_ID, Settings, StatMethod
from tdgs_desktop.rules.model.entries import CharacterClass, Entry, Race
from tdgs_desktop.rules.party.settings import LIMITS, SQUARE_SIZES
from tdgs_desktop.ui.common.binding import Binding
from tdgs_desktop.ui.session import Page, Session
from tdgs_desktop.ui.widgets.controls import Choice, each_of, label
from tdgs_desktop.ui.widgets.editors import InputWidget
from tdgs_desktop.ui.widgets.layouts import captioned, card, column, row, scrolling
from tdgs_desktop.ui.widgets.number_fields import Decimal, Number
from tdgs_desktop.ui.widgets.popover import Popover
from tdgs_desktop.ui.widgets.rows import Row
from tdgs_desktop.ui.widgets.ticks import TickList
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
        self.setLayout(column(scrolling(column(row(*columns, gap=12), self._starting_rules(), None, gap=12))))

    def refresh(self, notice: ChangeNotice) -> None:
        self._form.show(SETTINGS_ID)
        for each in self._allowed:
            each.show_allowed()

    def _starting_rules(self) -> QWidget:
        self._allowed = [AllowedButton(self.session, Race), AllowedButton(self.session, CharacterClass)]
        numbers = ("starting_level", "starting_xp", "starting_coin")
        fields = (
            self._bind("stat_method", Choice("", each_of(StatMethod))),
            *(self._bind(each, Number("", *LIMITS[each])) for each in numbers),
            *self._allowed,
        )
        return card(
            "Starting rules",
            label("For new player characters. Your pack carries them. The coin pays for gear.", "muted"),
            row(*((captioned(each.accessibleName(), each), 1) for each in fields), gap=12),
            self._switch("players_copy", "Each sheet marks what the GM has not awarded."),
        )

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


class AllowedButton(QPushButton):
    """Says how many races or classes players may choose from, and opens a tick box for each."""

    def __init__(self, session: Session, kind: type[Race] | type[CharacterClass]) -> None:
        super().__init__()
        self._session, self._kind = session, kind
        self._setting = "allowed_races" if kind is Race else "allowed_classes"
        self.setAccessibleName(SETTING_LABELS[self._setting])
        self.clicked.connect(self._open)

    @property
    def _allowed(self) -> Sequence[Entry]:
        campaign = self._session.campaign
        return allowed(campaign, Race) if self._kind is Race else allowed(campaign, CharacterClass)

    def show_allowed(self) -> None:
        some, every = len(self._allowed), len(self._session.campaign.entries(self._kind))
        self.setText("All…" if some == every else f"{some} of {every}…")

    def _open(self) -> None:
        ticks, entries = (
            TickList(f"Tick the {self.accessibleName().lower()}"),
            self._session.campaign.entries(self._kind),
        )
        ticks.table.set_rows([Row(each.id, (each.name,)) for each in entries])
        ticks.table.set_ticked(each.id for each in self._allowed)

        def save() -> None:
            ids = tuple(each.id for each in entries if each.id in ticks.table.ticked)
            self._session.perform(ChangeSetting(self._setting, () if len(ids) == len(entries) else ids), self)

        ticks.table.ticks_changed.connect(save)
        Popover(
            self,
            self.accessibleName(),
            column(ticks, label("With none ticked, all are allowed.", "muted")),
            ticks,
        )
