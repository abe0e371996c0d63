"""Where the parts of the Encounter page go."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from tdgs_desktop.ui.widgets.controls import set_role

SIDE_LETTERS = 22.5  # The least width of the side, in heights of a letter.
SIDE_SHARE = 0.2
BAR_LINES = 3.8  # A heading and one row of actions.
BAR_LETTERS = 62  # With less width than this under the map, the bar runs under the side too.
ABOVE, BESIDE = 3, 10  # The bar's margins.


class Arrangement(QWidget):
    """A header, the stage with the bar under it, and the side.

    It has no layout, so no part can push another about, and a change within one lays out only that one.
    """

    def __init__(
        self,
        header: QWidget,
        stage: QWidget,
        bars: QStackedWidget,
        after_bars: QWidget,
        side: QWidget,
        held_still: Callable[[], AbstractContextManager[None]],
    ) -> None:
        super().__init__()
        self._header, self._stage, self._bars, self._side = header, stage, bars, side
        self._held_still, self._covered, self._in_play = held_still, 0, QRect()
        self._bar, self._after_bars = QFrame(), after_bars
        set_role(self._bar, "foot")
        header.setAutoFillBackground(True)  # The stage can slide under it.
        for part in (stage, header, side, self._bar, bars, after_bars):  # Each lies over those before it.
            part.setParent(self)

    def show_only_stage(self, only: bool) -> None:
        for part in (self._header, self._side):
            part.setVisible(not only)
        self.place(refit=True)

    def keep_clear(self, covered: int, in_play: QRect) -> None:
        """Lifts the bar over the stage by as much as lies on the page's foot.

        If that would hide the part of the stage that is `in_play`, the stage slides up meanwhile.
        """
        self._covered, self._in_play = covered, in_play
        self.place()

    def place(self, *, refit: bool = False) -> None:
        """Places the parts. A bar that needs more room takes it from the foot of the map, which stays put."""
        width, height, shown = self.width(), self.height(), self._bars.currentWidget()
        top = 0 if self._header.isHidden() else self._header.sizeHint().height()
        letter = self.font().pixelSize()
        side = round(max(SIDE_LETTERS * letter, SIDE_SHARE * width))
        left = width if self._side.isHidden() else width - min(side, width * 2 // 5)
        wide = left if left >= BAR_LETTERS * letter else width
        self._header.setGeometry(0, 0, width, top)
        after = QRect(QPoint(), self._after_bars.sizeHint())
        room, usual = wide - after.width() - 3 * BESIDE, round(BAR_LINES * self.fontMetrics().height())
        tall = min(max(usual, shown.heightForWidth(room) if shown else 0), height * 3 // 5)
        foot = height - tall - 2 * ABOVE
        lift = max(0, min(self._covered, foot - top - height // 3))
        self._bar.setGeometry(0, foot - lift, wide, height - foot)
        self._bars.setGeometry(BESIDE, foot - lift + ABOVE, room, tall)
        after.moveTo(room + 2 * BESIDE, height - lift - ABOVE - (usual + after.height()) // 2)
        self._after_bars.setGeometry(after)
        if left < width:  # Squeezed to nothing while hidden, its lists would lose their places.
            self._side.setGeometry(left, top, width - left, (height if wide == left else foot) - top)
        rise = max(0, min(top + self._in_play.bottom() - (foot - lift), self._in_play.top(), lift))
        with nullcontext() if refit or left != self._stage.width() else self._held_still():
            self._stage.setGeometry(0, top - rise, left, foot - top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place(refit=True)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self.place()
        return super().event(event)
