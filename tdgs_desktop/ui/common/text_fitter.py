"""Keeps a text box as tall as its text."""

from math import ceil

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

LEAST_LINES = 3


class TextFitter(QObject):
    """It follows the box's width by itself. Its owner calls `fit` when the text changes."""

    def __init__(self, box: QPlainTextEdit | QTextEdit) -> None:
        super().__init__(box)
        self._box = box
        box.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        box.viewport().installEventFilter(self)

    def fit(self) -> None:
        box = self._box
        document = box.document().clone()  # A plain box's own measures its height in lines.
        document.setTextWidth(box.viewport().width())
        height = max(ceil(document.size().height()), LEAST_LINES * box.fontMetrics().height())
        edges = box.contentsMargins()
        box.setFixedHeight(height + edges.top() + edges.bottom() + 2)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self.fit()
        return False
