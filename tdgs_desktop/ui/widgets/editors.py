"""One interface to every kind of input control: show a value quietly, and report the user's edits."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QDateEdit, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QSpinBox
from shiboken6 import isValid

from tdgs_desktop.ui.widgets.controls import Choice
from tdgs_desktop.ui.widgets.keys import pressed_key

PAUSE_MS = 1500
SpinBox = QSpinBox | QDoubleSpinBox | QDateEdit
InputWidget = QLineEdit | QPlainTextEdit | SpinBox | Choice | QCheckBox


class Editor(QObject):
    """Adapts one control, and lives as long as it does. Make one with `editor_for`."""

    edited = Signal()  # The user has finished a change.
    typed = Signal()  # The user has changed the text, and may go on.

    def __init__(self, widget: InputWidget, read: Callable[[], Any], write: Callable[[Any], object]) -> None:
        super().__init__(widget)
        self.widget, self.value, self._write = widget, read, write

    def show(self, value: Any) -> None:
        """Shows a value without reporting it. Text that is still being typed is left alone."""
        self._write(value)

    def commit(self) -> None:
        """Reports, as `edited`, whatever has been typed and not yet reported."""


class _SpinEditor(Editor):
    widget: SpinBox

    def __init__(self, box: SpinBox) -> None:
        if isinstance(box, QDateEdit):
            super().__init__(box, box.date, box.setDate)
            box.dateChanged.connect(self.edited)
        else:
            super().__init__(box, box.value, box.setValue)
            box.valueChanged.connect(self.edited)
        box.setKeyboardTracking(False)

    def show(self, value: Any) -> None:
        if value != self.value():
            with QSignalBlocker(self.widget):
                self._write(value)

    def commit(self) -> None:
        self.widget.interpretText()


class _LineEditor(Editor):
    """Commits on Enter and on losing the focus. Escape takes back what was typed."""

    widget: QLineEdit

    def __init__(self, line: QLineEdit) -> None:
        super().__init__(line, line.text, line.setText)
        self._shown = line.text()
        line.textEdited.connect(self.typed)
        line.editingFinished.connect(self.commit)
        line.installEventFilter(self)

    def show(self, value: str) -> None:
        self._shown = value
        if not self.widget.isModified() and value != self.value():
            self._write(value)
            self.widget.setCursorPosition(0)

    def commit(self) -> None:
        if self.widget.isModified():
            self.widget.setModified(False)
            self.edited.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            pressed_key(event) == Qt.Key.Key_Escape
            and self.widget.isModified()
            and self.value() != self._shown
        ):
            self._write(self._shown)
            return True
        return False


class _TextEditor(Editor):
    """Commits after a pause in typing, and on losing the focus."""

    widget: QPlainTextEdit

    def __init__(self, box: QPlainTextEdit) -> None:
        super().__init__(box, box.toPlainText, box.setPlainText)
        pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        pause.timeout.connect(self.commit)
        box.textChanged.connect(pause.start)
        box.textChanged.connect(self.typed)
        box.installEventFilter(self)

    def show(self, value: str) -> None:
        if not self.widget.document().isModified() and value != self.value():
            with QSignalBlocker(self.widget):
                self._write(value)

    def commit(self) -> None:
        if self.widget.document().isModified():
            self.widget.document().setModified(False)
            self.edited.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A box that is being destroyed loses the focus too, and can no longer be read.
        if event.type() is QEvent.Type.FocusOut and isValid(self.widget):
            self.commit()
        return False


def editor_for(
    widget: InputWidget, on_edit: Callable[[Any], object], on_typing: Callable[[Any], object] | None = None
) -> Editor:
    """Adapts a control. `on_edit` gets each finished value, and `on_typing` the text after each key."""
    editor: Editor
    if isinstance(widget, QLineEdit):
        editor = _LineEditor(widget)
    elif isinstance(widget, QPlainTextEdit):
        editor = _TextEditor(widget)
    elif isinstance(widget, Choice):
        editor = Editor(widget, lambda: widget.value, widget.show_value)
        widget.activated.connect(editor.edited)
    elif isinstance(widget, QCheckBox):
        editor = Editor(widget, widget.isChecked, widget.setChecked)
        widget.clicked.connect(editor.edited)
    else:
        editor = _SpinEditor(widget)
    editor.edited.connect(lambda: on_edit(editor.value()))
    if on_typing:
        editor.typed.connect(lambda: on_typing(editor.value()))
    return editor
