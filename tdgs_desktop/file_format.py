"""The number of the file format, and the upgrade of older JSON to it.

Campaigns, packs and character files all go through `upgraded`. It works on raw JSON and imports no record
class, because those describe only the present format.

A path is keys joined by dots, with `*` for every member of a list. Paths are spelt as format 1 spelt them.
A new field with a default needs no entry here.
"""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

FORMAT_VERSION = 2
Json = Any

# By kind of record: the path of a key, and its new name.
# Packs and character files keep their keys for good, so nothing that they hold may be renamed.
RENAMED_KEYS: dict[str, dict[str, str]] = {
    "encounter": {
        "brisk": "auto_end_turn",
        "waiting": "pending",
        "opening_doors": "starting_doors",
        "opening_revealed": "starting_revealed",
        "bombs.*.blow": "payload",
    },
    "combatant": {
        "asked": "offer_reactions",
        "opening": "starting_state",
        "coins": "tie_breaks",
        "stride": "squares_left",
        "begun": "turn_started",
        "scorched": "hit_by_hazard",
        "faced": "first_rolls",
        "readied.deed_key": "action_key",
    },
    "map": {"patches.*.ground.dark": "light"},
    "declaration": {"deed_key": "action_key", "aim.press": "flanking"},
}

# By kind of record: the path of a value, and its old and new words.
CHANGED_WORDS: dict[str, dict[str, dict[Json, Json]]] = {
    "event": {"topic": {"Deeds": "Actions"}},
    "map": {"patches.*.ground.dark": {True: "Dim", False: None}},
}

_LIBRARY = {
    "abilities.*": "ability",
    "items.*": "item",
    "races.*": "race",
    "classes.*": "class",
    "conditions.*": "condition",
}
# Where one kind holds whole records of another.
_NESTED = {
    "encounter": dict.fromkeys(("instants.*", "waiting.*.declarations.*"), "declaration"),
    "combatant": {"opening.copy": "entity"},
    "entity": {"exchanged": "lineage"},
    "lineage": {"shared.character": "entity", "hand_edit.character": "entity"},
    "pack": _LIBRARY | {"creatures.*": "entity", "bestiary.*": "entity", "house_rules": "settings"},
    "lossless": _LIBRARY | {"character": "entity", "last_imported.character": "entity"},
}


def upgraded(kind: str, tree: Json, version: int) -> Json:
    """A record, pack or `lossless` part of an older format, in the present one. `tree` is not changed."""
    return _from_format_1(kind, tree) if version < 2 else tree


def _from_format_1(kind: str, tree: Json) -> Json:
    if kind == "lineage" and isinstance(tree, str):  # An entity holds it as text.
        try:
            return json.dumps(_from_format_1(kind, json.loads(tree)))
        except (ValueError, RecursionError):
            return tree
    for path, inner in _NESTED.get(kind, {}).items():
        tree = _changed_at(path.split("."), partial(_from_format_1, inner), tree)
    for path, words in CHANGED_WORDS.get(kind, {}).items():
        tree = _changed_at(path.split("."), partial(_reworded, words), tree)
    # The deepest first, while the keys that lead to it still have their old names.
    for path, name in sorted(RENAMED_KEYS.get(kind, {}).items(), key=lambda pair: -pair[0].count(".")):
        *parents, old = path.split(".")
        tree = _changed_at(parents, partial(_renamed, old, name), tree)
    return tree


def _changed_at(path: list[str], change: Callable[[Json], Json], tree: Json) -> Json:
    """A copy with `change` made wherever the path leads. What has another shape is left to validation."""
    if not path:
        return change(tree)
    step, *rest = path
    if step == "*" and isinstance(tree, list):
        return [_changed_at(rest, change, each) for each in tree]
    if isinstance(tree, dict) and step in tree:
        return tree | {step: _changed_at(rest, change, tree[step])}
    return tree


def _reworded(words: dict[Json, Json], value: Json) -> Json:
    return words.get(value, value) if isinstance(value, str | bool) else value


def _renamed(old: str, new: str, tree: Json) -> Json:
    return {new if key == old else key: x for key, x in tree.items()} if isinstance(tree, dict) else tree
