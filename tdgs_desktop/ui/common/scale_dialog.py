"""Asks which power tier to scale some creatures to, and shows what the first would become."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.commands.library import ScaleToTier
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import POWER_STATS
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.library.scaling import MOST_TIER, lowest_tier, peers_of, scaled
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, centred, label
from tdgs_desktop.ui.widgets.dialogs import Dialog
from tdgs_desktop.ui.widgets.layouts import column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


class ScaleDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, entity_ids: Sequence[Id]) -> None:
        campaign = session.campaign
        entities = [campaign.entities[id] for id in entity_ids]
        others = f" and {len(entities) - 1} more" if entities[1:] else ""
        super().__init__(parent, f"Scale {shortened(entities[0].name, 30)}{others}")
        self._session, self._ids, self._first = session, tuple(entity_ids), entities[0]
        least = max(lowest_tier(sheet_of(campaign, each), each) for each in entities)
        self._tier = Number("Power tier", least, MOST_TIER, sheet_of(campaign, self._first).base_tier.total)
        self._tier.setKeyboardTracking(True)
        self._peers = label("", "muted")
        self._figures = [label("", "figure") for _ in (*POWER_STATS, "HP")]
        tiles = (
            (column(*centred(label(name, "caption"), figure), gap=0), 1)
            for name, figure in zip((*POWER_STATS, "HP"), self._figures, strict=True)
        )
        self._scale = button("Scale", self._apply, role="primary")
        self.lay_out(
            row(label("Power tier"), self._tier, (self._peers, 1)),
            panel(row(*tiles, margin=8), "card"),
            label("Stats keep their proportions. Luck, abilities and gear stay as they are.", "muted"),
            main=self._scale,
            leave="Cancel",
        )
        self._tier.valueChanged.connect(self._preview)
        self._tier.setFocus()
        self._tier.selectAll()
        self._preview()

    def _preview(self) -> None:
        campaign, tier = self._session.campaign, self._tier.value()
        sheet = sheet_of(campaign, scaled(campaign, self._first, tier))
        self._peers.setText(peers_of(tier))
        for figure, value in zip(self._figures, (*map(sheet.base, POWER_STATS), sheet.max_hp), strict=True):
            figure.setText(str(value.total))

    def _apply(self) -> None:
        self._tier.interpretText()
        self._session.perform(ScaleToTier(self._ids, self._tier.value()), self._scale, then=self.accept)
