"""What the window shows while no campaign is open."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QWidget

from tdgs_desktop import __version__
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.ui.preferences import forget_campaign, recent_campaigns
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import Handler, add_action, label
from tdgs_desktop.ui.widgets.figure import Tile
from tdgs_desktop.ui.widgets.layouts import card, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.rows import Row, RowView


class Welcome(QWidget):
    def __init__(
        self,
        new: Handler,
        choose: Handler,
        sample: Handler,
        make: Callable[[bool], object],
        open_path: Callable[[Path], object],
    ) -> None:
        """`make` starts a character, and takes whether there is a pack to ask for."""
        super().__init__()
        self.setObjectName("welcome")
        self._open_path = open_path
        self._recent = RowView("Recent campaigns", ("Campaign", "Folder", "Last played"), stretch=1)
        self._recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._recent.setSizeAdjustPolicy(RowView.SizeAdjustPolicy.AdjustToContents)
        self._recent.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._recent.activated.connect(self._open)
        self._recent.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, handler in (("Open", self._open), ("Take off this list", self._forget)):
            action = QAction(text, self._recent)
            action.triggered.connect(handler)
            self._recent.addAction(action)
        self._none = label("Campaigns that you open will be listed here.", "muted", wrap=True)
        player = _start_tile("person", "Make a character", "For players, with or without the GM’s pack.")

        def offer_packs(menu: QMenu) -> None:
            add_action(menu, "With the GM’s pack…", partial(make, True), icon_name="import")
            add_action(menu, "Without a pack", partial(make, False), icon_name="person")

        with_menu(player, offer_packs)
        tiles = (
            player,
            _start_tile("add", "New campaign", "Start with the rulebook’s races, classes and gear.", new),
            _start_tile("folder", "Open", "A campaign, a pack or a character. Or drop it here.", choose),
            _start_tile("dice", "Try the sample", "A small adventure with a party, ready to play.", sample),
        )
        recent = card("Recent", self._none, self._recent)
        middle = panel(
            column(
                None,
                label("Welcome", "title"),
                *(row(*((each, 1) for each in pair), gap=14) for pair in (tiles[:2], tiles[2:])),
                recent,
                None,
                gap=14,
            )
        )
        middle.setMaximumWidth(48 * self.fontMetrics().height())
        self.setLayout(row((_side(), 3), (row(None, (middle, 100), None, margin=32), 7), gap=0))
        self._list_recent()

    def _list_recent(self) -> None:
        rows = [_row(path) for path in recent_campaigns()]
        self._recent.set_rows(rows)
        self._recent.setVisible(bool(rows))
        self._none.setVisible(not rows)

    def _open(self) -> None:
        if self._recent.key:
            self._open_path(Path(self._recent.key))

    def _forget(self) -> None:
        if self._recent.key:
            forget_campaign(Path(self._recent.key))
            self._list_recent()


def _start_tile(icon_name: str, name: str, meaning: str, on_click: Handler | None = None) -> Tile:
    picture = QLabel(pixmap=icon(icon_name, "accent").pixmap(36))
    words = column(None, label(name, "heading"), label(meaning, "muted", wrap=True), None, gap=2)
    inside = row(picture, (words, 1), gap=14, margin=18)
    tile = Tile(name, "door", inside)
    tile.setAccessibleDescription(meaning)
    if on_click:
        tile.clicked.connect(lambda: on_click())
    return tile


def _side() -> QWidget:
    logo = QLabel()
    logo.setPixmap(QIcon(str(RESOURCES / "icons" / "app.svg")).pixmap(144))
    parts = (
        logo,
        label("TDGS Desktop", "title"),
        label("Character sheets and encounters for the Tactical Dice Game System", wrap=True),
    )
    foot = label(f"Version {__version__}  ·  Offline, and always saved", wrap=True)
    for part in (*parts, foot):
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    side = panel(column(None, *parts, None, foot, gap=12, margin=40))
    side.setObjectName("welcome_side")
    return side


def _row(path: Path) -> Row:
    played = datetime.fromtimestamp(path.stat().st_mtime)
    cells = (f"{path.stem[:40]}  ", str(path.parent), f"{played.day} {played:%b %Y}")
    return Row(str(path), cells, (str(path),), "campaign")
