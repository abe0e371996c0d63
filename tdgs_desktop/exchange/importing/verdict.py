"""Which side has changed a character: the campaign, the file, or both."""

from dataclasses import dataclass, replace

from tdgs_desktop.exchange.characters.lineage import HandEdit, Lineage, Version, bare, digest, lineage_of
from tdgs_desktop.exchange.characters.merging import assumed_base
from tdgs_desktop.exchange.importing.proposal import ImportChoice, Status
from tdgs_desktop.rules.model.entity import Entity

_REMEMBERED = 30


@dataclass(frozen=True)
class Sent:
    """What a character file holds, with the sender's id for the character and our ids for its entries."""

    revision: int
    exported: Entity
    edited: Entity  # The same, unless the plain layout was edited by hand.
    base: Version | None


@dataclass(frozen=True)
class Verdict:
    status: Status
    options: tuple[ImportChoice, ...] = ()
    base: Entity | None = None
    why: str = ""


def verdict_on(ours: Entity | None, theirs: Entity, sent: Sent | None) -> Verdict:
    if ours is None or bare(ours) == theirs:
        return Verdict(Status.SAME if ours else Status.NEW)
    lineage, ours = lineage_of(ours), bare(ours)
    if sent is None or not _related(ours, lineage, sent):
        return Verdict(Status.CLASH, (ImportChoice.KEEP, ImportChoice.REPLACE, ImportChoice.BOTH))
    older = digest(sent.edited) in lineage.imported[:-1] or sent.revision < _revision(lineage.shared)
    base = None if older else _base(ours, lineage, sent)
    if base is None:
        why = (
            "The file is older than one imported before."
            if older
            else "Nothing tells which side has changed."
        )
        options = (ImportChoice.KEEP, ImportChoice.MERGE, ImportChoice.REPLACE, ImportChoice.BOTH)
        return Verdict(Status.CLASH, options, assumed_base(ours, theirs), why)
    base = replace(base, id=ours.id)
    if base == theirs:
        return Verdict(Status.SAME, why="Nothing in the file is new, and what has changed here stays.")
    if base == ours:
        return Verdict(Status.CHANGED, (ImportChoice.REPLACE, ImportChoice.KEEP, ImportChoice.BOTH))
    why = "It has changed both here and in the file since the export."
    return Verdict(
        Status.BOTH_CHANGED,
        (ImportChoice.MERGE, ImportChoice.REPLACE, ImportChoice.KEEP, ImportChoice.BOTH),
        base,
        why,
    )


def lineage_after(ours: Entity | None, sent: Sent) -> Lineage:
    before = lineage_of(ours) if ours else Lineage()
    edit = HandEdit(digest(sent.exported), sent.edited) if sent.edited != sent.exported else None
    own_export = edit and ours and ours.id == sent.exported.id and before.shared == sent.base
    shared = before.shared if own_export else Version(sent.revision, sent.exported)
    earlier = (each for each in before.imported[-_REMEMBERED:] if each != digest(sent.edited))
    return Lineage(shared, edit, (*earlier, digest(sent.edited)))


def _revision(version: Version | None) -> int:
    return version.revision if version else 0


def _related(ours: Entity, lineage: Lineage, sent: Sent) -> bool:
    """As against a namesake."""
    here = {ours.id, *([lineage.shared.character.id] if lineage.shared else [])}
    return sent.exported.id in here or (sent.base is not None and sent.base.character.id in here)


def _base(ours: Entity, lineage: Lineage, sent: Sent) -> Entity | None:
    """The latest version that both the campaign's and the file's come from, if one is known."""
    if lineage.hand_edit and lineage.hand_edit.of == digest(sent.exported) and sent.edited != sent.exported:
        return lineage.hand_edit.character
    shared = lineage.shared.character if lineage.shared else None
    if lineage.shared == sent.base:  # It was exported from this campaign, or from a copy of it.
        return sent.exported if sent.edited != sent.exported else shared if shared == ours else None
    # Our exports are one revision on. A base beyond that has been through a third campaign.
    if sent.base and sent.base.revision == _revision(lineage.shared) + 1:
        return sent.base.character
    return shared
