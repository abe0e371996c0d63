"""The campaign's encounters as tiles, the one being fought first."""

from collections import Counter

from PySide6.QtCore import QSize, Qt

from tdgs_desktop.rules.core.words import with_count
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Phase
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.party.evening import is_play
from tdgs_desktop.ui.campaign.card_grid import CardGrid
from tdgs_desktop.ui.campaign.dates import day_text
from tdgs_desktop.ui.campaign.encounter_tile import EncounterSummary, EncounterTile
from tdgs_desktop.ui.common.page_key import PageKey
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.widgets.controls import add_action, button, centred, label
from tdgs_desktop.ui.widgets.layouts import card, column, row
from tdgs_desktop.ui.widgets.rows import Row
from tdgs_desktop.workspace.notice import ChangeNotice


class EncounterList(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tiles = _Tiles(session)
        self._tiles.clicked.connect(self._open)
        self._tiles.activated.connect(self._open)
        self._tiles.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add_action(self._tiles, "Open the encounter", self._open)
        go = button(
            "Prepare an encounter", lambda: session.show_requested.emit(PageKey.ENCOUNTER), "encounter"
        )
        advice = label("None yet. Lay out a map and its foes ahead of the evening.", "muted", wrap=True)
        self._none = card("", None, *centred(advice), row(None, go, None), None)
        self._none.hide()
        self.setLayout(column(label("ENCOUNTERS", "caption"), (self._tiles, 1), (self._none, 1)))

    def refresh(self, notice: ChangeNotice) -> None:
        if notice.touches(Encounter, Combatant, BattleMap, Entity):
            encounters = by_name(self.campaign.encounters.values())
            encounters.sort(key=lambda each: (not each.running, each.phase is Phase.EXPLORING))
            self._tiles.set_rows(_row(self.campaign, each, self._last_played(each)) for each in encounters)
            self._tiles.setVisible(bool(encounters))
            self._none.setVisible(not encounters)

    def _last_played(self, encounter: Encounter) -> int | None:
        if encounter.phase is Phase.PREPARING:
            return None
        lines = self.session.workspace.lines_backwards(encounter.id)
        return next((each.time for each in lines if is_play(each.event)), None)

    def _open(self) -> None:
        if (index := self._tiles.currentIndex()).isValid():
            self.session.show_requested.emit(self._tiles.table.rows[index.row()].key)


class _Tiles(CardGrid):
    def __init__(self, session: Session) -> None:
        super().__init__("Encounters of the campaign")
        self.setItemDelegate(EncounterTile(session, self))

    def minimumSizeHint(self) -> QSize:
        return QSize(13, 6) * self.fontMetrics().height()

    def fit(self) -> None:
        min_size = self.minimumSizeHint()
        across = max(1, min(self.width() // min_size.width(), max(3, min(4, len(self.table.rows)))))
        lines = -(-len(self.table.rows) // across)
        roomy = lines > 1 and self.height() >= 3 * min_size.height()
        tallest = round(0.9 * self.width() / across)
        self.lay_out(across, max(min_size.height(), min(tallest, self.height() // (2 if roomy else 1))))


def _row(campaign: Campaign, encounter: Encounter, played: int | None) -> Row:
    members = (campaign.combatants[id] for id in encounter.members)
    enemies = [campaign.entities[each.entity_id] for each in members if each.was_foe]
    kinds = Counter(campaign.entities.get(each.pattern_id or "", each).name for each in enemies)
    foes = ", ".join(with_count(name, count) for name, count in kinds.items())
    ended = encounter.phase is Phase.EXPLORING
    state = f"Round {encounter.round}" if encounter.running else "Exploring" if ended else "Prepared"
    if enemies and encounter.phase is not Phase.PREPARING:
        foes = f"{sum(each.down for each in enemies)} of {len(enemies)} down · {foes}"
    summary = EncounterSummary(
        encounter.name,
        foes or "No foes yet",
        f"{state} · {f'played {day_text(played)}' if played else encounter.structure}",
        encounter.running,
        campaign.maps.get(encounter.map_id or ""),
    )
    lines = (summary.name, summary.state, summary.foes)
    return Row(encounter.id, (", ".join(lines),), lines, value=summary)
