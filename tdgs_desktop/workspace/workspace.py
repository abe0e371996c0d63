"""The one route for every change: run the command, write it, and only then show it."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from threading import current_thread, main_thread
from time import monotonic, time
from typing import TYPE_CHECKING, Self
from uuid import uuid4

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, DiceOwner
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Change
from tdgs_desktop.rules.model.events import Event, LogLine
from tdgs_desktop.storage import opening
from tdgs_desktop.storage.backups import Occasion
from tdgs_desktop.storage.campaign_file import CampaignFile
from tdgs_desktop.storage.errors import StorageError
from tdgs_desktop.storage.rescuing import rescue
from tdgs_desktop.storage.restoring import prepare_restore
from tdgs_desktop.workspace.command_run import CommandRun
from tdgs_desktop.workspace.history import MAX_STEPS, UndoStep
from tdgs_desktop.workspace.notice import ChangeNotice

if TYPE_CHECKING:
    from tdgs_desktop.rules.commands.running import CommandResult

BACKUP_SECONDS = 15 * 60
LONGEST_LOG_PAGE = 512


def new_id() -> Id:
    return str(uuid4())


class Workspace:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        try:
            self.campaign = file.load()
            self._last_log_id = self._log_id_on_opening = file.last_log_id()
        except BaseException:
            file.close()
            raise
        file.expected = lambda: self.campaign
        self.generator = Random()
        self.clock: Callable[[], float] = time  # For the log, as the rules have none.
        self.busy = False  # Another thread is at work on it, and the main one may change nothing.
        self.unsaved_text = ""  # The last writing that could not be saved, so that it need not be lost.
        self.awaiting_dice: CommandRun | None = None
        self.listeners: list[Callable[[ChangeNotice], None]] = []
        self._done: deque[UndoStep] = deque(maxlen=MAX_STEPS)
        self._undone: list[UndoStep] = []
        self._backed_up = monotonic()
        self._logged: dict[int, LogLine] = {}  # Since opening, in case the file is overwritten.

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        """Read-only, it is the campaign as it stood on opening, even if it is open elsewhere.

        Otherwise it is locked against other writers, upgraded if its format is older, and backed up.
        """
        if read_only:
            return cls(opening.open_to_read(path))
        workspace = cls(opening.open_to_write(path))
        workspace._file.backups.start(Occasion.OPENING)
        return workspace

    @classmethod
    def open_without_log(cls, path: Path) -> Self:
        """Read-only, for a look at its records and pictures. It must not be copied, as its log is empty."""
        return cls(opening.open_to_read(path, log=False))

    def close(self) -> None:
        if self._file.written:
            with suppress(StorageError):  # The window has tried already, and said why it could not.
                self.rescue()
        self._file.close()

    def rescue(self) -> bool:
        """Goes on in a new file if this one was moved, deleted or replaced, and returns whether it did."""
        lost = self._file
        if self.busy or not lost.displaced:
            return False
        what = f"{self.path.name} was moved, deleted or replaced while it was open"
        try:
            self._file = rescue(lost, self.campaign, list(self._logged.values()), self._log_id_on_opening)
        except StorageError as error:
            raise StorageError(f"{what}, and your play could not be kept. {error}") from error
        self._file.expected = lost.expected
        lost.written = False  # Whatever has its name now is not to be tidied.
        lost.close()
        self._file.warning = f"{what}. Your play is kept in {self.path}, and is saved there from now on."
        self._file.backups.start(Occasion.OPENING)
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def read_only(self) -> bool:
        return self._file.read_only

    @property
    def warning(self) -> str:
        """What the user should know about the file that is open, if anything."""
        return self._file.warning

    @property
    def backup_problem(self) -> str:
        """Why the last backup made in the background failed, if it did."""
        return self._file.backups.problem

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    def start(self, command: Command) -> CommandRun:
        """A command with its dice, ready for `run`."""
        settings = self.campaign.settings
        owners = ((DiceOwner.PLAYER, settings.players_type_dice), (DiceOwner.GM, settings.gm_types_dice))
        return CommandRun(command, Dice(self.generator, frozenset(owner for owner, typed in owners if typed)))

    def perform(self, command: Command) -> tuple[Event, ...]:
        return self.run(self.start(command))

    def run(self, run: CommandRun) -> tuple[Event, ...]:
        """Runs a command, saves it and returns its events.

        Raises `Refusal` or `StorageError`, and then nothing has changed. Raises `DiceNeeded` if real dice
        are due: it then waits in `awaiting_dice`, to be given them and run again.
        """
        return self.save(run)()

    def save(self, run: CommandRun, pictures: Collection[bytes] = ()) -> Callable[[], tuple[Event, ...]]:
        """The slow half of `run`, for any thread. It returns the other half, which shows what was saved.

        `pictures` are stored in the same transaction.
        """
        if run is self.awaiting_dice:
            self.awaiting_dice = None
        try:
            played = run.play(self.campaign, run.dice, new_id)
        except DiceNeeded as needed:
            run.wait_for(self.campaign, needed.due)
            self.awaiting_dice = run
            raise
        run.rest = played.rest
        changes = {
            record.id: (old, new)
            for old, new in self.campaign.differences(played.campaign)
            if (record := new or old)
        }
        now = int(self.clock())
        log = tuple(LogLine(id, event, now) for id, event in enumerate(played.events, self._last_log_id + 1))
        if not (changes or log):
            return lambda: ()
        try:
            self._writable().write(changes.values(), log, pictures=pictures)
        except StorageError:
            self.unsaved_text = _new_text(changes.values()) or self.unsaved_text
            raise
        step = UndoStep(run.command.undo_label(self.campaign), run.command, changes, log)
        return lambda: self._show(step, played)

    def _show(self, step: UndoStep, played: "CommandResult") -> tuple[Event, ...]:
        joins = bool(self._done) and step.command.joins(self._done[-1].command, self.campaign)
        self.campaign = played.campaign
        self._last_log_id += len(step.log)
        self._done.append(self._done.pop().then(step) if joins else step)
        self._undone.clear()
        self._announce(step, logged=step.log)
        return played.events

    def undo(self) -> None:
        if self._done:
            step = self._done[-1]
            self._apply([(new, old) for old, new in step.changes.values()], unlogged=step.log)
            self._undone.append(self._done.pop())
            self._announce(step, unlogged=step.log)

    def redo(self) -> None:
        if self._undone:
            step = self._undone[-1]
            self._apply(list(step.changes.values()), logged=step.log)
            self._done.append(self._undone.pop())
            self._announce(step, logged=step.log)

    def log(
        self,
        encounter_id: Id | None,
        limit: int | None = None,
        before: int | None = None,
        *,
        secrets: bool = True,
    ) -> list[LogLine]:
        return self._file.log(encounter_id, limit, before, secrets=secrets)

    def lines_backwards(self, encounter_id: Id | None = None) -> Iterator[LogLine]:
        """The lines of one encounter's log, or of all logs, newest first. Few are read at first."""
        before, page = None, 2
        while lines := self._file.recent_log(encounter_id, page, before):
            yield from lines
            before, page = lines[-1].id, min(4 * page, LONGEST_LOG_PAGE)

    def add_picture(self, data: bytes) -> Id:
        """Store a picture for a record to point at. That alone is no undo step."""
        return self._writable().add_picture(data)

    def picture(self, id: Id | None) -> bytes | None:
        return self._file.picture(id) if id else None

    def copy_picture(self, id: Id, target: Path) -> None:
        self._file.copy_picture(id, target)

    def save_copy(self, target: Path) -> None:
        self._file.save_copy(target)

    def back_up(self) -> None:
        self._file.back_up()

    def prepare_restore(self, backup: Path) -> None:
        """The slow half of restoring this campaign, which stays open and unchanged."""
        self._file.backups.wait()
        prepare_restore(self.path, backup, open_here=not self.read_only)

    def file_faults(self) -> list[str]:
        return self._file.faults()

    def _writable(self) -> CampaignFile:
        if self.busy and current_thread() is main_thread():
            raise StorageError(f"{self.path.name} could not be changed while other work on it was under way.")
        return self._file

    def _apply(
        self, changes: list[Change], logged: tuple[LogLine, ...] = (), unlogged: tuple[LogLine, ...] = ()
    ) -> None:
        self._writable().write(changes, logged, unlogged)
        self.campaign = self.campaign.changed(
            put=(new for _, new in changes if new), remove=(old for old, new in changes if old and not new)
        )

    def _announce(
        self, step: UndoStep, logged: tuple[LogLine, ...] = (), unlogged: tuple[LogLine, ...] = ()
    ) -> None:
        self._logged |= {line.id: line for line in logged}
        for line in unlogged:
            del self._logged[line.id]
        if monotonic() - self._backed_up >= BACKUP_SECONDS:
            self._backed_up = monotonic()
            self._file.backups.start(Occasion.PLAY)
        if self.awaiting_dice and not self.awaiting_dice.still_due(self.campaign):
            self.awaiting_dice = None
        kinds = frozenset(type(record) for pair in step.changes.values() for record in pair if record)
        notice = ChangeNotice(frozenset(step.changes), kinds, logged, frozenset(line.id for line in unlogged))
        for listener in list(self.listeners):
            listener(notice)


def _new_text(changes: Iterable[Change]) -> str:
    return "\n\n".join(
        value
        for old, new in changes
        if old and new
        for name, value in vars(new).items()
        if type(value) is str and value != getattr(old, name) and not name.endswith("_id")
    )
