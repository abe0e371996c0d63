"""Rows, columns, cards and scrolling, with even spacing."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import centred, label, set_role

B = TypeVar("B", bound=QBoxLayout)
W = TypeVar("W", bound=QWidget)
GAP = 8
MARGIN = 12
# None is empty space that stretches; a pair gives a part its stretch.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def grid_of(across: int, down: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(across)
    grid.setVerticalSpacing(down)
    return grid


def splitter(name: str, shares: Mapping[W, int], gap: int = 10) -> QSplitter:
    """Widgets side by side, each with its share of the width. The user's sizes are kept under `name`."""
    made = QSplitter(handleWidth=gap, childrenCollapsible=False)
    made.setObjectName(name)
    for part in shares:
        made.addWidget(part)
    made.setSizes(list(shares.values()))
    return made


def panel(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    set_role(frame, role)
    frame.setLayout(layout)
    return frame


def card(title: str, *parts: Part, tools: tuple[QWidget, ...] = ()) -> QFrame:
    head = [row(label(title, "heading"), None, *tools, gap=4)] if title else []
    return panel(column(*head, *parts, margin=MARGIN), "card")


def scrolling(layout: QLayout) -> QScrollArea:
    content = panel(layout)
    content.setObjectName("scroll_content")
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def empty_state(icon_name: str, title: str, advice: str, *buttons: QWidget) -> QWidget:
    """What an empty page shows: what it is for, and what to do next."""
    picture = QLabel(pixmap=icon(icon_name, "muted").pixmap(56))
    parts = centred(picture, label(title, "heading"), label(advice, "muted", wrap=True))
    return panel(column(None, *parts, row(None, *buttons, None), None, gap=10, margin=MARGIN))


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


class Flow(QLayout):
    """A layout that runs left to right, and wraps like words."""

    def __init__(self, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._sizes: list[tuple[QLayoutItem, QSize]] | None = None
        self._heights: dict[int, int] = {}
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._sizes, self._heights = None, {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._sizes, self._heights = None, {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            places = self._places(QRect(0, 0, width, 0))
            self._heights[width] = max((place.bottom() + 1 for _, place in places), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(0, max((item.minimumSize().height() for item in self._items), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect):
            item.setGeometry(place)

    def _places(self, rect: QRect) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, tallest = [], rect.x(), rect.y(), 0
        if self._sizes is None:
            self._sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        for item, wanted in self._sizes:
            size = wanted.boundedTo(QSize(rect.width(), 1 << 20))
            if x > rect.x() and x + size.width() > rect.right() + 1:
                x, y, tallest = rect.x(), y + tallest + self._gap, 0
            places.append((item, QRect(QPoint(x, y), size)))
            x, tallest = x + size.width() + self._gap, max(tallest, size.height())
        return places


def _filled(layout: B, parts: tuple[Part, ...], gap: int, margin: int) -> B:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        inner, stretch = part if isinstance(part, tuple) else (part, 0)
        if inner is None:
            layout.addStretch(1)
        elif isinstance(inner, QLayout):
            layout.addLayout(inner, stretch)
        else:
            layout.addWidget(inner, stretch)
    return layout


def captioned(caption: str, field: QWidget | QLayout) -> QLayout:
    return column(label(caption, "caption"), (field, 1), gap=2)
