"""The version of a character that two campaigns last shared.

A campaign remembers the version that it last imported, and each export carries that along. So whichever
side imports next holds the version that both started from, and can tell which of them changed what.
"""

import hashlib
import json
from dataclasses import dataclass, replace

from tdgs_desktop.exchange.reading.given import Findings, Place
from tdgs_desktop.exchange.reading.json_tree import as_given
from tdgs_desktop.exchange.reading.records import as_json, read_record
from tdgs_desktop.rules.characters.entity import Entity

_REMEMBERED = 30


@dataclass(frozen=True)
class Version:
    revision: int  # How many times the character had changed hands.
    character: Entity
    earlier: tuple[str, ...] = ()  # Hashes of the versions that were imported before it.


def digest(tree: object) -> str:
    return hashlib.sha256(json.dumps(as_json(tree), sort_keys=True).encode()).hexdigest()[:16]


def bare(entity: Entity) -> Entity:
    return replace(entity, exchanged="")


def last_imported(entity: Entity) -> Version | None:
    try:
        tree = json.loads(entity.exchanged)
    except ValueError:
        return None
    return read_record(Version, as_given(tree, Place(entity.name), Findings()))


def remembering(entity: Entity, revision: int, imported: Entity, before: Version | None) -> Entity:
    earlier = (*before.earlier, digest(before.character))[-_REMEMBERED:] if before else ()
    return replace(entity, exchanged=json.dumps(as_json(Version(revision, bare(imported), earlier))))
