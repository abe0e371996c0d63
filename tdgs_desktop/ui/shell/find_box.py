"""Ctrl+K: type a few letters, and go to anything in the campaign."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView

from tdgs_desktop.rules.views.search import Finder
from tdgs_desktop.rules.views.wording.cards import icon_of
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import label, search_box
from tdgs_desktop.ui.widgets.layouts import column
from tdgs_desktop.ui.widgets.rows import Row, RowView

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class FindBox(QDialog):
    def __init__(self, session: Session) -> None:
        super().__init__(session.window, Qt.WindowType.Popup)
        self.setObjectName("finder")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._finder = session, Finder(session.campaign)
        self._query, self._hint = search_box("Find anything"), label("", "caption")
        self._found = RowView("Found", ("", "", ""), stretch=2)
        self._found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        line = self.fontMetrics().height()
        for number, lines in enumerate((13, 5)):  # Fixed, so that the columns stand still as one types.
            self._found.header().setSectionResizeMode(number, QHeaderView.ResizeMode.Fixed)
            self._found.setColumnWidth(number, lines * line)
        self._found.clicked.connect(self._go)
        self._query.textChanged.connect(self._find)
        self.setLayout(column(self._query, (self._found, 1), self._hint, margin=12))
        window = session.window
        self.resize(min(44 * line, window.width() - 40), min(24 * line, window.height() - 100))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        self._query.setFocus()
        self._find("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            self._found.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go()
        else:
            super().keyPressEvent(event)

    def _find(self, query: str) -> None:
        rows = [
            Row(each.record.id, (each.record.name, each.noun, each.excerpt(query)), icon=icon_of(each.record))
            for each in self._finder.find(query)
        ]
        self._found.set_rows(rows)
        self._found.pick(rows[0].key if rows else None)
        self._hint.setText(
            "Up and Down choose  ·  Enter opens  ·  Esc closes" if rows else "Nothing has those words."
        )

    def _go(self) -> None:
        if key := self._found.key:
            self.accept()
            self._session.show_requested.emit(key)
