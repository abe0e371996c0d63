"""The campaign's encounters, the one being fought first."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from tdgs_desktop.rules.campaign import Campaign, by_name
from tdgs_desktop.rules.combat.encounter import Combatant, Encounter, Phase, Side
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import button, label
from tdgs_desktop.ui.widgets.layouts import card, column
from tdgs_desktop.ui.widgets.rows import Row, RowView
from tdgs_desktop.workspace.notice import Notice


class EncounterList(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._list = RowView("Encounters of the campaign", ("Name", "Against", "Turns", "State"), stretch=1)
        self._list.setMinimumHeight(4 * self.fontMetrics().height())
        self._list.activated.connect(self._open)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action = QAction("Open the encounter", self)
        action.triggered.connect(self._open)
        self._list.addAction(action)
        self._none = label("None yet. Lay out a map and its foes ahead of the evening.", "muted", wrap=True)
        self._none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        go = button("Go to the table", self._open, "encounter", "quiet")
        self.setLayout(column(card("Encounters", (self._list, 1), (self._none, 1), tools=(go,))))

    def refresh(self, notice: Notice) -> None:
        if notice.touches(Encounter, Combatant):
            encounters = by_name(self.campaign.encounters.values())
            encounters.sort(key=lambda each: (not each.running, each.phase is Phase.ENDED))
            self._list.set_rows(_row(self.campaign, each) for each in encounters)
            self._list.setVisible(bool(encounters))
            self._none.setVisible(not encounters)

    def _open(self) -> None:
        running = next((each.id for each in self.campaign.encounters.values() if each.running), None)
        self.session.show_requested.emit(self._list.key or running or "Encounter")


def _row(campaign: Campaign, encounter: Encounter) -> Row:
    members = (campaign.combatants[id] for id in encounter.members)
    foes = (campaign.entities[each.entity_id] for each in members if each.side.hostile_to(Side.PARTY))
    kinds = Counter(campaign.entities.get(each.pattern_id or "", each).name for each in foes)
    against = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in kinds.items())
    ended = encounter.phase is Phase.ENDED
    state = f"Round {encounter.round}" if encounter.running else "Ended" if ended else "Prepared"
    name = encounter.name if len(encounter.name) <= 40 else encounter.name[:39] + "…"
    return Row(
        encounter.id,
        (f"{name}  ", against, f"{encounter.structure}  ", state),
        (encounter.name, against),
        icon="play" if encounter.running else "tick" if ended else "map",
        tone="accent" if encounter.running else "muted" if ended else "",
        strong=encounter.running,
    )
