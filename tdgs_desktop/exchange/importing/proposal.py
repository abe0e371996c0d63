"""One line of an import's preview."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen, Record
from tdgs_desktop.rules.model.campaign import Campaign, Settings


class Status(StrEnum):
    NEW = "New"
    CHANGED = "Changed"  # Only in the file, since the version that both had.
    BOTH_CHANGED = "Changed on both sides"
    CLASH = "Clash"  # They differ, and nothing tells which is the newer.
    DELETED = "Deleted by you"
    SAME = "Already here"


class ImportChoice(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"
    BOTH = "both"
    MERGE = "merge"
    LEAVE_OUT = "leave out"
    RESTORE = "restore"


class Choices(Frozen):
    each: Mapping[str, ImportChoice] = field(default_factory=dict)  # By the key of a proposal.
    on_conflict: ImportChoice = ImportChoice.KEEP

    def of(self, key: str, status: Status, options: tuple[ImportChoice, ...]) -> ImportChoice:
        if self.each.get(key) in options:
            return self.each[key]
        if status is Status.CHANGED:
            return options[0]
        if status is Status.BOTH_CHANGED and self.on_conflict is ImportChoice.KEEP:
            return ImportChoice.MERGE
        return self.on_conflict if self.on_conflict in options else ImportChoice.KEEP


class Proposal(Frozen):
    key: str
    noun: str
    file: str
    status: Status
    theirs: Record
    context: Campaign  # Holds all that the versions refer to.
    ours: Record | None = None
    result: Record | None = None  # What the campaign gets, if anything.
    choice: ImportChoice | None = None
    options: tuple[ImportChoice, ...] = ()
    remarks: tuple[str, ...] = ()
    unearned: tuple[str, ...] = ()  # What a player's character holds that was not paid for or awarded.

    @property
    def title(self) -> str:
        return "House rules" if isinstance(self.theirs, Settings) else self.theirs.name

    @property
    def outcome(self) -> str:
        if self.status is Status.DELETED:
            return "Added again" if self.result else "Left out"
        if self.choice is None:
            return "Added" if self.status is Status.NEW else "Unchanged"
        if self.choice is ImportChoice.KEEP:
            return "Kept yours"
        if self.choice is ImportChoice.BOTH:
            return "Kept both"
        if self.status is Status.CHANGED:
            return "Updated"
        return "Merged" if self.choice is ImportChoice.MERGE else "Replaced"
