"""Tooltips that explain the abilities and conditions which a label, a button or a table's cell names."""

from collections.abc import Callable
from html import unescape

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLabel, QToolTip, QWidget

from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import tip
from tdgs_desktop.ui.widgets.popover import Popover


class NameTips(QObject):
    """Explains whatever is named inside `within` and its popovers, unless it has a tooltip of its own.

    Make one, and forget it. For a tooltip of one's own, `explanation` gives the same lines.
    """

    def __init__(
        self, session: Session, within: QWidget, sheet: Callable[[], Sheet | None] = lambda: None
    ) -> None:
        super().__init__(within)
        self._session, self._within, self._sheet = session, within, sheet
        for each in (within, session.window):  # A request that no child answers is passed up to these.
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and isinstance(watched, QWidget)):
            return False
        child = watched.childAt(event.pos())
        if child is None or not self._covers(child):
            return False
        text = _text_at(child, event.globalPos())
        lines = explanation(self._session.campaign, text, self._sheet())
        if _is_cut(child, event.globalPos()):
            lines.insert(0, text)
        if lines:
            QToolTip.showText(event.globalPos(), tip("\n\n".join(lines)), child)
            event.accept()
        return bool(lines)

    def _covers(self, child: QWidget) -> bool:
        popovers = (x for x in child.window().findChildren(Popover) if x.isAncestorOf(child))
        return self._within.isAncestorOf(next((x.near for x in popovers), child))


def _is_cut(widget: QWidget, point: QPoint) -> bool:
    """Whether this is a cell that is too narrow for its text."""
    if not isinstance(view := widget.parent(), QAbstractItemView):
        return False
    index = view.indexAt(widget.mapFromGlobal(point))
    return index.isValid() and view.sizeHintForIndex(index).width() > view.visualRect(index).width()


def _text_at(widget: QWidget, point: QPoint) -> str:
    if isinstance(view := widget.parent(), QAbstractItemView):
        return str(view.indexAt(widget.mapFromGlobal(point)).data() or "")
    if isinstance(widget, QLabel) and widget.textFormat() is Qt.TextFormat.RichText:
        return unescape(widget.text())
    return widget.text().replace("&&", "&") if isinstance(widget, QLabel | QAbstractButton) else ""
