"""The named groups of an encounter, and which of them the party has met."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import is_unseen, sees
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.grid.sight import SIGHT
from tdgs_desktop.rules.model.encounter import Combatant, Side


@cached
def groups_of(fight: Fight) -> dict[str, list[Combatant]]:
    """Each group's members who are on their feet. A group with none is left out."""
    found: dict[str, list[Combatant]] = {}
    for each in fight.combatants:
        if each.group_name and not fight.entity(each).down:
            found.setdefault(each.group_name, []).append(each)
    return found


def group_names(fight: Fight) -> list[str]:
    return list(dict.fromkeys(each.group_name for each in fight.combatants if each.group_name))


def is_ticked(fight: Fight, name: str) -> bool:
    """Whether a group would be in a fight that began now: by the GM's word, or because the party sees it."""
    encounter = fight.encounter
    if name in encounter.picked or name in encounter.waves:
        return encounter.picked.get(name, False)
    members = (each for each in groups_of(fight).get(name, ()) if not each.hidden)
    return any(_spots(fight, hero, each) for each in members for hero in _party(fight))


def groups_to_ask_about(fight: Fight) -> list[str]:
    """The waiting groups that see the party or are seen by it, and on which the GM has not yet ruled."""
    return [
        name
        for name, members in groups_of(fight).items()
        if name not in fight.encounter.picked
        and any(
            _spots(fight, hero, each) or _spots(fight, each, hero)
            for each in members
            if each.waiting
            for hero in _party(fight)
        )
    ]


@cached
def _party(fight: Fight) -> list[Combatant]:
    return [
        x for x in fight.combatants if x.side is Side.PARTY and not (x.group_name or fight.entity(x).down)
    ]


def _spots(fight: Fight, observer: Combatant, other: Combatant) -> bool:
    """Off the map nobody does: there it is for the GM to say."""
    eye, place = fight.places.get(observer.id), fight.places.get(other.id)
    near = eye and place and eye.gap(place) <= SIGHT and sees(fight, observer, place)
    return bool(near) and not is_unseen(fight, other, observer)
