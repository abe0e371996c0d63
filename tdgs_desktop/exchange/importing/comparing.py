"""Which side has changed a character: the campaign, the file, or both."""

from dataclasses import replace

from tdgs_desktop.exchange.characters.lineage import (
    HandEdit,
    Lineage,
    Version,
    as_exchanged,
    digest,
    lineage_of,
)
from tdgs_desktop.exchange.characters.merging import assumed_base
from tdgs_desktop.exchange.importing.proposal import ImportChoice, Status
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.entity import Entity

_HASHES_KEPT = 30


class IncomingCharacter(Frozen):
    """What a character file holds, with the sender's id for the character and our ids for its entries."""

    revision: int
    exported: Entity
    edited: Entity  # The same, unless the plain layout was edited by hand.
    base: Version | None


class Comparison(Frozen):
    status: Status
    options: tuple[ImportChoice, ...] = ()
    base: Entity | None = None
    why: str = ""


def compare_versions(ours: Entity | None, theirs: Entity, incoming: IncomingCharacter | None) -> Comparison:
    if ours is None or as_exchanged(ours) == theirs:
        return Comparison(Status.SAME if ours else Status.NEW)
    lineage, ours = lineage_of(ours), as_exchanged(ours)
    if incoming is None or not _related(ours, lineage, incoming):
        return Comparison(Status.CLASH, (ImportChoice.KEEP, ImportChoice.REPLACE, ImportChoice.BOTH))
    older = digest(incoming.edited) in lineage.imported[:-1] or incoming.revision < _revision(lineage.shared)
    base = None if older else _base(ours, lineage, incoming)
    if base is None:
        why = (
            "The file is older than one imported before."
            if older
            else "Nothing tells which side has changed."
        )
        options = (ImportChoice.KEEP, ImportChoice.MERGE, ImportChoice.REPLACE, ImportChoice.BOTH)
        return Comparison(Status.CLASH, options, assumed_base(ours, theirs), why)
    base = replace(base, id=ours.id)
    if base == theirs:
        return Comparison(Status.SAME, why="Nothing in the file is new, and what has changed here stays.")
    if base == ours:
        return Comparison(Status.CHANGED, (ImportChoice.REPLACE, ImportChoice.KEEP, ImportChoice.BOTH))
    why = "It has changed both here and in the file since the export."
    return Comparison(
        Status.BOTH_CHANGED,
        (ImportChoice.MERGE, ImportChoice.REPLACE, ImportChoice.KEEP, ImportChoice.BOTH),
        base,
        why,
    )


def lineage_after(ours: Entity | None, incoming: IncomingCharacter) -> Lineage:
    before = lineage_of(ours) if ours else Lineage()
    edit = (
        HandEdit(digest(incoming.exported), incoming.edited) if incoming.edited != incoming.exported else None
    )
    own_export = edit and ours and ours.id == incoming.exported.id and before.shared == incoming.base
    shared = before.shared if own_export else Version(incoming.revision, incoming.exported)
    earlier = (each for each in before.imported[-_HASHES_KEPT:] if each != digest(incoming.edited))
    return Lineage(shared, edit, (*earlier, digest(incoming.edited)))


def _revision(version: Version | None) -> int:
    return version.revision if version else 0


def _related(ours: Entity, lineage: Lineage, incoming: IncomingCharacter) -> bool:
    """Whether the file is a version of our character, and not only a namesake."""
    here = {ours.id, *([lineage.shared.character.id] if lineage.shared else [])}
    return incoming.exported.id in here or (incoming.base is not None and incoming.base.character.id in here)


def _base(ours: Entity, lineage: Lineage, incoming: IncomingCharacter) -> Entity | None:
    """The latest version that both the campaign's and the file's come from, if one is known."""
    if (
        lineage.hand_edit
        and lineage.hand_edit.of == digest(incoming.exported)
        and incoming.edited != incoming.exported
    ):
        return lineage.hand_edit.character
    shared = lineage.shared.character if lineage.shared else None
    if lineage.shared == incoming.base:  # It was exported from this campaign, or from a copy of it.
        return (
            incoming.exported if incoming.edited != incoming.exported else shared if shared == ours else None
        )
    # Our exports are one revision on. A base beyond that has been through a third campaign.
    if incoming.base and incoming.base.revision == _revision(lineage.shared) + 1:
        return incoming.base.character
    return shared
