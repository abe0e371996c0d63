"""The window's side of an open campaign. Every gesture goes through `Session.perform`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import DiceNeeded, RollRequest, Rolls
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import Event
from tdgs_desktop.ui.widgets.bubble import Bubble, Near
from tdgs_desktop.ui.widgets.controls import Handler
from tdgs_desktop.workspace import StorageError
from tdgs_desktop.workspace.command_run import CommandRun
from tdgs_desktop.workspace.notice import EVERYTHING, ChangeNotice
from tdgs_desktop.workspace.workspace import Workspace


@dataclass(frozen=True)
class _Gesture:
    """A command, with where to show its refusal, and what to do once it is done."""

    run: CommandRun
    near: Near | None
    then: Handler | None


class Session(QObject):
    """An open campaign as the window sees it: it performs commands, and shows why one is refused."""

    changed = Signal(ChangeNotice)
    dice_due = Signal()  # `due` changed.
    saving = Signal()  # Editors must hand over any text that they still hold.
    closing = Signal()  # The file is about to close. Nothing may read it afterwards.
    storage_failed = Signal(str)
    show_requested = Signal(str)  # Bring the record with this id into view, on whatever page has it.

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self.workspace, self.window = workspace, window
        self.events: tuple[Event, ...] = ()  # Of the last command that was done.
        self._waiting: _Gesture | None = None
        self._label = ""  # Of the command that is waiting.
        self._bubble: Bubble | None = None
        self._fight: Fight | None = None
        workspace.listeners.append(self._on_notice)

    @property
    def campaign(self) -> Campaign:
        return self.workspace.campaign

    def fight(self, encounter_id: Id) -> Fight:
        """An encounter as it stands. Those who ask for the same one share what is worked out from it."""
        kept = self._fight
        if not (kept and kept.campaign is self.campaign and kept.encounter.id == encounter_id):
            self._fight = kept = Fight(self.campaign, encounter_id)
        return kept

    def perform(self, command: Command, near: Near | None = None, *, then: Handler | None = None) -> bool:
        """Runs a command, and returns whether it is done now. A refusal is shown beside `near`.

        `then` runs once it is done, even if that is after typed dice or after "Do it anyway".
        """
        return self._run(_Gesture(self.workspace.start(command), near, then))

    @property
    def due(self) -> Rolls:
        """The rolls that a waiting command needs."""
        return run.due if (run := self.workspace.awaiting_dice) else {}

    @property
    def rolled(self) -> list[tuple[RollRequest, int]]:
        """What has been typed so far for the command that is waiting for more."""
        return run.rolled if (run := self.workspace.awaiting_dice) else []

    def supply_dice(self, results: Sequence[int | None]) -> None:
        """Gives the waiting command its dice. An impossible result raises `Refusal`, and it waits on."""
        if gesture := self._waiting:
            gesture.run.supply(results)
            self._run(gesture)

    @property
    def waiting(self) -> Command | None:
        """The command whose dice are due."""
        return run.command if (run := self.workspace.awaiting_dice) else None

    def amend(self, command: Command) -> None:
        """Puts a command in the place of the one that is waiting, keeping the dice typed so far."""
        if gesture := self._waiting:
            gesture.run.command = command
            self._run(gesture)

    def cancel_dice(self) -> None:
        if self._waiting:
            self._waiting = self.workspace.awaiting_dice = None
            self.dice_due.emit()

    def undo(self) -> None:
        if self._waiting:
            self.cancel_dice()
        else:
            self._undo_or_redo(self.workspace.undo, lambda: self.workspace.redo_label, "Undone")

    def redo(self) -> None:
        self._undo_or_redo(self.workspace.redo, lambda: self.workspace.undo_label, "Redone")

    def refuse(self, near: Near | None, *reasons: str, offer: tuple[str, Handler] | None = None) -> None:
        self._show_bubble(near, reasons, "refusal", offer)

    @contextmanager
    def showing_refusal(self, near: Near | None) -> Iterator[None]:
        """Shows a `Refusal` that ends the block, for work that is not a command, such as writing a file."""
        try:
            yield
        except Refusal as refusal:
            self.refuse(near, *refusal.reasons)

    def tell(self, near: Near | None, *lines: str, offer: tuple[str, Handler] | None = None) -> None:
        """Shows a message that fades by itself."""
        self._show_bubble(near, lines, "toast", offer)

    def _show_bubble(
        self, near: Near | None, lines: Sequence[str], role: str, offer: tuple[str, Handler] | None
    ) -> None:
        self._dismiss_bubble()
        widget = near[0] if isinstance(near, tuple) else near
        usable = near is not None and widget is not None and isValid(widget) and widget.isVisible()
        self._bubble = Bubble(near if near and usable else self.window, lines, role, offer)

    def _dismiss_bubble(self) -> None:
        if self._bubble is not None and isValid(self._bubble):
            self._bubble.dismiss()
        self._bubble = None

    def _run(self, gesture: _Gesture) -> bool:
        self._dismiss_bubble()
        if asked := gesture is self._waiting:
            self._waiting = None  # The strip stays up, in case more dice are due.
        try:
            self.events = self.workspace.run(gesture.run)
        except DiceNeeded:
            self._waiting, self._label = gesture, gesture.run.command.undo_label(self.campaign)
            self.dice_due.emit()
            return False
        except Refusal as refusal:
            offer = (
                "Do it anyway",
                lambda: self._run(replace(gesture, run=replace(gesture.run, anyway=True))),
            )
            self.refuse(gesture.near, *refusal.reasons, offer=offer if refusal.waivable else None)
            return False
        except StorageError as error:
            self._failed(error)
            return False
        finally:
            if asked and not self._waiting:
                self.dice_due.emit()
        if gesture.then:
            gesture.then()
        if gesture.run.rest:
            self.perform(gesture.run.rest, gesture.near)
        return True

    def _undo_or_redo(self, step: Callable[[], None], name: Callable[[], str | None], done: str) -> None:
        self.saving.emit()
        self._dismiss_bubble()
        before = self.campaign
        try:
            step()
        except StorageError as error:
            self._failed(error)
        if self.campaign is not before:
            self.tell(None, f"{done}: {name()}")  # What it changed may be on another page.

    def _failed(self, error: StorageError) -> None:
        self.cancel_dice()
        self.changed.emit(EVERYTHING)  # Controls go back to what the file holds.
        self.storage_failed.emit(str(error))

    def _on_notice(self, notice: ChangeNotice) -> None:
        if self._waiting and not self.workspace.awaiting_dice:
            self.cancel_dice()
            self.tell(None, f"{self._label} was called off, because things changed before its dice were in.")
        self.changed.emit(notice)


class View(QWidget):
    """Shows part of the campaign. While hidden it does no work, and it catches up when it is shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        session.changed.connect(self._on_changed)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def refresh(self, notice: ChangeNotice) -> None:
        raise NotImplementedError

    def refresh_all(self) -> None:
        """Refreshes everything, for when what it should show has changed though the campaign has not."""
        self._on_changed(EVERYTHING)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh(EVERYTHING)

    def _on_changed(self, notice: ChangeNotice) -> None:
        if self.isVisible():
            self.refresh(notice)
        else:
            self._stale = True


class Page(View):
    """A view that can bring any one of its records into view."""

    wants_window = Signal(bool)  # Whether the page bar should make way for it.

    def show_record(self, id: str) -> None:
        raise NotImplementedError

    def kit_id(self) -> Id | None:
        """The encounter that it shows, which is then what Print offers first."""
        return None

    def keep_clear(self, covered: int) -> None:
        """Is told how many pixels of its foot the dice strip covers."""
