"""The version of a character that two campaigns last shared.

A campaign remembers the version that it last imported, and each export carries that along. So whichever
side imports next holds the version that both started from, and can tell which of them changed what.
"""

import hashlib
import json
from dataclasses import dataclass, replace

from tdgs_desktop.exchange.reading.json_tree import as_source_value
from tdgs_desktop.exchange.reading.records import as_json, read_record
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place
from tdgs_desktop.rules.model.entity import Entity


@dataclass(frozen=True)
class Version:
    revision: int  # How many times the character had changed hands.
    character: Entity


@dataclass(frozen=True)
class HandEdit:
    """A version that was edited by hand. It is a base only for more edits of the same file."""

    of: str  # The hash of the version that was edited.
    character: Entity


@dataclass(frozen=True)
class Lineage:
    shared: Version | None = None
    hand_edit: HandEdit | None = None
    imported: tuple[str, ...] = ()  # Hashes of the versions imported so far, the latest last.


def digest(tree: object) -> str:
    """A short hash of a value. Files and lineages keep these, so one value must always give the same."""
    return hashlib.sha256(json.dumps(as_json(tree), sort_keys=True).encode()).hexdigest()[:16]


def without_lineage(entity: Entity) -> Entity:
    return replace(entity, exchanged="")


def lineage_of(entity: Entity) -> Lineage:
    try:
        tree = json.loads(entity.exchanged)
    except ValueError:
        return Lineage()
    return read_record(Lineage, as_source_value(tree, Place(entity.name), ImportMessages())) or Lineage()


def with_lineage(entity: Entity, lineage: Lineage) -> Entity:
    return replace(entity, exchanged=json.dumps(as_json(lineage)))
