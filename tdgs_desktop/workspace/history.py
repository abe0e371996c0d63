"""Undo steps. A step holds the records before and after, so undoing and redoing run no rule."""

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.model.campaign import Change
from tdgs_desktop.rules.model.events import LogLine

MAX_STEPS = 500


class UndoStep(Frozen):
    label: str
    command: Command  # The last one, if several were joined.
    changes: dict[Id, Change]
    log: tuple[LogLine, ...] = ()

    def then(self, later: "UndoStep") -> "UndoStep":
        """Both as one step, under this one's label."""
        changes = dict(self.changes)
        for id, (old, new) in later.changes.items():
            changes[id] = (changes[id][0] if id in changes else old, new)
        return UndoStep(self.label, later.command, changes, self.log + later.log)
