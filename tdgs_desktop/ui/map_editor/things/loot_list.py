"""What a container or a body holds, with who takes each piece, and the button that shares it out."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.characters.possessions import MAX_QUANTITY
from tdgs_desktop.rules.combat.setup.finishing import Loot
from tdgs_desktop.rules.combat.setup.looting import LEAVE, loot_in, takers
from tdgs_desktop.rules.commands.things import SetContents, ShareOut
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.ui.map_editor.things.card import MapCard
from tdgs_desktop.ui.widgets.controls import Choice, Elided, button, label, narrow_choice, tip
from tdgs_desktop.ui.widgets.layouts import clear, column, panel, row
from tdgs_desktop.ui.widgets.number_fields import Number


class LootList(QWidget):
    def __init__(self, card: MapCard, holder_id: Id, *, editable: bool) -> None:
        super().__init__()
        self._card, self._id, self._editable = card, holder_id, editable
        self._rows, self._listed = column(gap=4), object()
        self._takers: dict[Id | None, Choice] = {}
        self._counts: dict[Id | None, Number] = {}
        self._empty, self._share = (
            label("Empty", "muted"),
            button("Share out", self._share_out, "bag", "primary"),
        )
        self.setLayout(column(self._rows, self._empty, self._share, gap=6))
        card.updates.append(self._refresh)

    def _refresh(self) -> None:
        fight = self._card.fight
        pieces, playing = loot_in(fight, self._id), fight.encounter.phase is not Phase.PREPARING
        self._empty.setVisible(not pieces)
        self._share.setVisible(playing and bool(pieces))
        party = [(each.name, each.id) for each in takers(fight)] if playing else None
        pieces = [each for each in pieces if each.possession_id or playing]
        listed = party, [x.possession_id if self._editable and x.possession_id else x for x in pieces]
        if listed != self._listed:
            self._listed, self._takers, self._counts = listed, {}, {}
            clear(self._rows)
            for piece in pieces:
                self._rows.addWidget(self._row(piece, party))
        for piece in pieces:
            if count := self._counts.get(piece.possession_id):
                count.show_value(piece.quantity)

    def _row(self, piece: Loot, party: list[tuple[str, Id]] | None) -> QWidget:
        name, key = Elided(), piece.possession_id
        name.setText(piece.name)
        name.setToolTip(tip(piece.name))
        line = row((name, 1), gap=4)
        if self._editable and key:
            self._counts[key] = count = Number(f"How many {piece.name}", 0, MAX_QUANTITY, piece.quantity)
            count.setMaximumWidth(4 * self.fontMetrics().height())
            count.valueChanged.connect(partial(self._set_count, key))
            line.addWidget(count)
        else:
            line.addWidget(label(f"×{piece.quantity:,}", "muted"))
        if party is not None:
            options = [*([] if key else [("Evenly", None)]), ("Stash", STASH_ID), *party, ("Leave it", LEAVE)]
            self._takers[key] = narrow_choice(f"Who takes {piece.name}", options)
            line.addWidget(self._takers[key])
        return panel(line)

    def _set_count(self, key: Id, count: int) -> None:
        self._card.session.perform(SetContents(self._card.encounter_id, self._id, key, count), self)

    def _share_out(self) -> None:
        chosen = tuple((key, each.value) for key, each in self._takers.items() if each.value is not None)
        self._card.session.perform(ShareOut(self._card.encounter_id, self._id, chosen), self._share)
