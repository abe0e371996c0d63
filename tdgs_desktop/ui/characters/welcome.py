"""What the page shows before there is a character: the ways to make one."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QLabel, QWidget

from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import Handler, centred, label
from tdgs_desktop.ui.widgets.figure import Tile
from tdgs_desktop.ui.widgets.layouts import column, panel, row


class AddOption(NamedTuple):
    title: str
    icon: str
    advice: str
    handler: Handler


def welcome_panel(options: Sequence[AddOption]) -> QWidget:
    heading = centred(
        label("Who is coming to the table?", "title"), label("Make the first character.", "muted")
    )
    tiles = row(None, *map(_tile, options), None, gap=14)
    return panel(column(None, column(*heading, gap=4), tiles, None, None, gap=28))


def _tile(option: AddOption) -> Tile:
    picture = QLabel(pixmap=icon(option.icon, "accent").pixmap(48))
    parts = centred(picture, label(option.title, "heading"), label(option.advice, "muted", wrap=True))
    tile = Tile(option.title, "way", column(*parts, None, gap=10, margin=22))
    tile.setFixedWidth(min(260, 13 * tile.fontMetrics().height()))
    tile.clicked.connect(lambda: option.handler())
    return tile
