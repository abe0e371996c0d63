"""Chooses one of many by typing part of its name."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from tdgs_desktop.ui.widgets.completer import completer_of
from tdgs_desktop.ui.widgets.editors import editor_for

Options = Callable[[], list[tuple[str, Any]]]


class Picker(QComboBox):
    """A combo box with completion. It reads its options only when used, as there may be thousands."""

    picked = Signal(str)  # A text, which `value_of` turns into a value.

    def __init__(self, name: str, options: Options, placeholder: str = "", letters: int = 15) -> None:
        super().__init__(editable=True, maxVisibleItems=16, minimumContentsLength=letters)
        self.setAccessibleName(name)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options, self._names = options, list[str]()
        self._line = QLineEdit(placeholderText=placeholder)
        self._line.setAccessibleName(name)
        self.setLineEdit(self._line)
        self.setCompleter(completer_of(self.model(), self))
        self.textActivated.connect(self._pick)
        editor_for(self._line, self._pick)

    def value_of(self, text: str) -> Any:
        """The value of the option with this name, or else of the only one whose name has it; or None."""
        wanted = text.strip().casefold()
        near = [(name.casefold(), value) for name, value in self._options() if wanted in name.casefold()]
        exact = [value for name, value in near if name == wanted]
        return exact[0] if exact else near[0][1] if wanted and len(near) == 1 else None

    def show_text(self, text: str) -> None:
        if text != self._line.text() and not self._line.isModified():
            self.setCurrentIndex(-1)
            self._line.setText(text)
            self._line.setCursorPosition(0)

    def empty(self) -> None:
        self.show_text("")
        QTimer.singleShot(0, self, lambda: self.show_text(""))  # A completer writes its choice in afterwards.

    def showPopup(self) -> None:
        self._fill()
        self.view().setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 26))
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._fill()
        super().focusInEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _fill(self) -> None:
        names, text = [name for name, _ in self._options()], self._line.text()
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(names)
            self.setCurrentIndex(self.findText(text))
            self._line.setText(text)

    def _pick(self, text: str) -> None:
        self._line.setModified(False)
        self.picked.emit(text)
