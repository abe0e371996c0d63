"""Choosing one of many by typing part of its name."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractItemModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListView, QWidget

from tdgs_desktop.ui.widgets.controls import DropDown
from tdgs_desktop.ui.widgets.editors import editor_for

Options = Callable[[], list[tuple[str, Any]]]


class Picker(DropDown):
    """A combo box with completion. It reads its options only when used, as there may be thousands."""

    picked = Signal(str)  # A text, which `value_of` turns into a value.

    def __init__(self, name: str, options: Options, placeholder: str = "", letters: int = 15) -> None:
        super().__init__(name, letters + 2)  # Room for the field's own margins.
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._options, self._names = options, list[str]()
        self.line = QLineEdit(placeholderText=placeholder)
        self.line.setAccessibleName(name)
        self.setLineEdit(self.line)
        self.setCompleter(completer_of(self.model(), self))
        self.textActivated.connect(self._pick)
        editor_for(self.line, self._pick)

    def value_of(self, text: str) -> Any:
        """The value of the option with this name, or else of the only one whose name has it; or None."""
        wanted = text.strip().casefold()
        near = [(name.casefold(), value) for name, value in self._options() if wanted in name.casefold()]
        exact = [value for name, value in near if name == wanted]
        return exact[0] if exact else near[0][1] if wanted and len(near) == 1 else None

    def show_text(self, text: str) -> None:
        if text != self.line.text() and not self.line.isModified():
            self.setCurrentIndex(-1)
            self.line.setText(text)
            self.line.setCursorPosition(0)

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

    def _fill(self) -> None:
        names, text = [name for name, _ in self._options()], self.line.text()
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(names)
            self.setCurrentIndex(self.findText(text))
            self.line.setText(text)

    def _pick(self, text: str) -> None:
        self.line.setModified(False)
        self.picked.emit(text)


def completer_of(model: QAbstractItemModel, parent: QWidget) -> QCompleter:
    """Suggestions under a field, matched anywhere in a name and in any letter case."""
    completer = QCompleter(model, parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    popup = QListView(uniformItemSizes=True)
    popup.setObjectName("completions")
    completer.setPopup(popup)
    return completer
