"""Choosing one of many by typing part of its name."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractItemModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QListView, QWidget

from tdgs_desktop.rules.core.words import listed, shortened
from tdgs_desktop.ui.widgets.controls import DropDown
from tdgs_desktop.ui.widgets.editors import editor_for

MOST_NAMED = 4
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

    def near(self, text: str) -> list[tuple[str, Any]]:
        """The options whose names have this text in them."""
        wanted = text.strip().casefold()
        return [(name, value) for name, value in self._options() if wanted in name.casefold()]

    def value_of(self, text: str) -> Any:
        """The value of the option with this name, or else of the only one whose name has it; or None."""
        wanted, near = text.strip().casefold(), self.near(text)
        exact = [value for name, value in near if name.casefold() == wanted]
        return exact[0] if exact else near[0][1] if wanted and len(near) == 1 else None

    def why_not(self, text: str, noun: str) -> str:
        """Why `value_of` finds nothing for this text."""
        near = [name for name, _ in self.near(text)]
        typed = shortened(text.strip())
        if not near:
            return f"No {noun} is called “{typed}”."
        more = [f"{len(near) - MOST_NAMED} more"] * (len(near) > MOST_NAMED)
        return f"“{typed}” could be {listed([*near[:MOST_NAMED], *more], 'or')}. Choose one."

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
