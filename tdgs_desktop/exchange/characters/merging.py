"""One character from two that both changed since they last were the same."""

from collections import Counter
from dataclasses import fields, is_dataclass, replace
from typing import Any

from tdgs_desktop.exchange.characters.validating import unpacked
from tdgs_desktop.rules.model.entity import Entity, Learned

_AMOUNTS = ("purse", "quantity")  # What one side was given and the other spent both count.


def merged(base: Entity, ours: Entity, theirs: Entity) -> Entity:
    """The character with each side's changes. Where both changed the same thing, ours stands."""
    entity: Entity = _merge(base, ours, theirs)
    health = theirs if (ours.hp, ours.knocked_out) == (base.hp, base.knocked_out) else ours
    return unpacked(replace(entity, hp=health.hp, knocked_out=health.knocked_out))


def assumed_base(ours: Entity, theirs: Entity) -> Entity:
    """A base for two with no shared version: as if they changed the sheet, and we the XP, HP and gifts."""

    def shared(name: str) -> Any:
        others = _keyed(getattr(theirs, name))
        return tuple(each for key, each in _keyed(getattr(ours, name)).items() if key in others)

    lists = {name: shared(name) for name in ("ledger", "possessions", "learned", "confirmed")}
    play = {name: getattr(theirs, name) for name in ("hp", "knocked_out", "conditions", "purse")}
    return replace(ours, **lists, **play)


def _merge(base: Any, ours: Any, theirs: Any, name: str = "") -> Any:
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    if ours is None or theirs is None or base is None:
        return ours
    if name in _AMOUNTS:
        return max(int(name == "quantity"), ours + theirs - base)
    if is_dataclass(ours) and not isinstance(ours, type) and type(ours) is type(theirs) is type(base):
        names = [each.name for each in fields(ours)]
        return replace(
            ours, **{x: _merge(getattr(base, x), getattr(ours, x), getattr(theirs, x), x) for x in names}
        )
    if isinstance(ours, dict):
        values = {key: _merge(base.get(key), ours.get(key), theirs.get(key)) for key in ours | theirs}
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(ours, tuple):
        return tuple(_merge(_keyed(base), _keyed(ours), _keyed(theirs)).values())
    return ours


def _keyed(members: tuple[Any, ...]) -> dict[Any, Any]:
    """The members by what identifies each on both sides: its id, or the entry that it stands for."""
    seen: Counter[Any] = Counter()
    keyed = {}
    for each in members:
        key = getattr(each, fields(each)[0].name) if is_dataclass(each) else each
        if isinstance(each, Learned):
            key = (key, each.duration is None)
        seen[key] += 1
        keyed[key, seen[key]] = each
    return keyed
