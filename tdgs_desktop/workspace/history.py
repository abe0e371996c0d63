"""Undo steps. A step holds the records before and after, so undoing and redoing run no rule."""

from dataclasses import dataclass

from tdgs_desktop.rules.campaign import Change
from tdgs_desktop.rules.events import LogLine
from tdgs_desktop.rules.records import Id

MAX_STEPS = 500


@dataclass(frozen=True)
class Step:
    label: str
    changes: dict[Id, Change]
    log: tuple[LogLine, ...] = ()

    def then(self, later: "Step") -> "Step":
        """Both as one step, under this one's label."""
        changes = dict(self.changes)
        for id, (old, new) in later.changes.items():
            changes[id] = (changes[id][0] if id in changes else old, new)
        return Step(self.label, changes, self.log + later.log)
