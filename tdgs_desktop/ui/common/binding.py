"""Keeps the controls of a form in step with one record of the campaign."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.editors import Editor, InputWidget, editor_for

R = TypeVar("R", bound=Record)
V = TypeVar("V")
W = TypeVar("W", bound=InputWidget)


class Binding(QObject, Generic[R]):
    """Shows a record in controls, and turns each edit into a command on the record that was shown.

    The form's owner calls `show` whenever it refreshes, after it has offered any choices their options.
    """

    def __init__(self, session: Session, owner: QWidget, kind: type[R]) -> None:
        super().__init__(owner)
        self._session, self._kind = session, kind
        self._id: Id | None = None
        self._fields: list[tuple[Editor, Callable[[R], Any]]] = []
        session.saving.connect(self.commit)

    @property
    def record(self) -> R | None:
        """The record that is shown, as it is now."""
        found = self._session.campaign.find(self._id or "")
        return found if isinstance(found, self._kind) else None

    def bind(self, widget: W, read: Callable[[R], V], command: Callable[[R, V], Command]) -> W:
        """Adds a control to the form, and returns it."""

        def save(value: V) -> None:
            if record := self.record:
                self._session.perform(command(record, value), widget)
                self._show_values()  # The edit may have been refused, or tidied.

        self._fields.append((editor_for(widget, save), read))
        return widget

    def show(self, id: Id | None) -> None:
        """Shows a record. What was being typed for another is first saved to that other."""
        if id != self._id:
            self.commit()
            self._id = id
        self._show_values()

    def commit(self) -> None:
        """Saves whatever is still being typed."""
        for editor, _ in self._fields:
            editor.commit()

    def _show_values(self) -> None:
        if record := self.record:
            for editor, read in self._fields:
                editor.show(read(record))
