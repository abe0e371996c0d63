"""The version of a character that two campaigns last shared.

A campaign remembers the version that it last imported, and each export carries that along. So whichever
side imports next holds the version that both started from, and can tell which of them changed what.
"""

import hashlib
import json
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from typing import Any

from tdgs_desktop.exchange.reading.json_tree import as_source_value
from tdgs_desktop.exchange.reading.records import as_json, read_record
from tdgs_desktop.exchange.reading.source_value import ImportMessages, Place
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.model.entity import Entity

# The fields that format 1 hashed, by class. This never grows: a later field is hashed only once it is set.
_FORMAT_1 = {
    "Entity": "id name roster type player race_id size former stats classes learned confirmed possessions "
    "lost_slots purse ledger hp knocked_out conditions concentrations spent drained wear last_stand "
    "short_rests streak portrait_id story notes absent archived exchanged encounter_id pattern_id",
    "FormerShape": "race_id size equipped learned shifted",
    "ClassLevel": "class_id level passed_over",
    "Learned": "ability_id level source waived duration concentration_id fresh",
    "SkillRequired": "ability_id level kind",
    "StatRequired": "stat value kind",
    "TierRequired": "tier kind",
    "SpellRequired": "ability_id any_tier kind",
    "Narrative": "text kind",
    "Possession": "id item_id name weight quantity equipped container_id note grants",
    "GrantAbility": "ability_id level kind",
    "XpEntry": "id amount reason",
    "ActiveCondition": "id condition_id duration stacks strength source_id source_stat cause magical "
    "concentration_id fresh",
    "Duration": "lasts rounds",
    "Concentration": "id name kept",
}


class Version(Frozen):
    revision: int  # How many times the character had changed hands.
    character: Entity


class HandEdit(Frozen):
    """A version that was edited by hand. It is a base only for more edits of the same file."""

    of: str  # The hash of the version that was edited.
    character: Entity


class Lineage(Frozen):
    shared: Version | None = None
    hand_edit: HandEdit | None = None
    imported: tuple[str, ...] = ()  # Hashes of the versions imported so far, the latest last.


def digest(tree: object) -> str:
    """A short hash of a value. Files and lineages keep these, so one value must always give the same."""
    return hashlib.sha256(json.dumps(as_json(_hashed(tree)), sort_keys=True).encode()).hexdigest()[:16]


def _hashed(value: Any) -> Any:
    """A value without the fields that are newer than format 1 and hold their defaults."""
    if isinstance(value, tuple):
        return [_hashed(each) for each in value]
    if isinstance(value, dict):
        return {key: _hashed(each) for key, each in value.items()}
    if not is_dataclass(value):
        return value
    always = _FORMAT_1.get(type(value).__name__, "kind").split()
    kept = (x.name for x in fields(value) if x.name in always or getattr(value, x.name) != _default(x))
    return {name: _hashed(getattr(value, name)) for name in kept}


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def as_exchanged(entity: Entity) -> Entity:
    """The entity without what stays in its campaign: its lineage, and what a fight there means for it."""
    return replace(entity, exchanged="", surroundings=None, prompts=())


def lineage_of(entity: Entity) -> Lineage:
    try:
        tree = json.loads(entity.exchanged)
    except ValueError:
        return Lineage()
    return read_record(Lineage, as_source_value(tree, Place(entity.name), ImportMessages())) or Lineage()


def with_lineage(entity: Entity, lineage: Lineage) -> Entity:
    return replace(entity, exchanged=json.dumps(as_json(lineage)))
