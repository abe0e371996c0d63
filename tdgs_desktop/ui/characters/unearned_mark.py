"""The mark on a player's sheet for what the GM's import will list."""

from tdgs_desktop.exchange.characters.lineage import lineage_of
from tdgs_desktop.rules.creation.unearned import unearned
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.validation.references import references
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.files.unearned_box import UnearnedBox
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import button, label, tip
from tdgs_desktop.ui.widgets.layouts import column, row
from tdgs_desktop.ui.widgets.popover import Popover


class UnearnedMark(EntityView):
    """A button that counts what a player gave themselves, and opens the list."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lines: list[str] = []
        self._button = button("What the GM will see", self._open, role="quiet")
        set_icon(self._button, "warning", "warning")
        self._button.hide()  # Shown even for a moment, it would widen a small window.
        self.setLayout(row(self._button))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        marked = (
            self.campaign.settings.players_copy and entity.is_player and entity.roster is Roster.CHARACTER
        )
        self._lines = unearned(self.campaign, entity, self._from_the_gm(entity)) if marked else []
        self._button.setText(f"{len(self._lines)} for the GM")
        self._button.setToolTip(tip(*self._lines))
        self._button.setVisible(bool(self._lines))

    def _from_the_gm(self, entity: Entity) -> Entity | None:
        """The version last imported, unless it needs an entry that has since been deleted."""
        shared = lineage_of(entity).shared
        whole = shared and all(self.campaign.find(id) for _, id in references(shared.character))
        return shared.character if shared and whole else None

    def _open(self) -> None:
        box = UnearnedBox()
        box.show_lines(self._lines)
        box.setFixedWidth(24 * self.fontMetrics().height())
        why = label("The GM sees this on importing your character, and decides.", "muted", wrap=True)
        Popover(self._button, "For the GM", column(box, why))
