"""The named groups of an encounter, and which of them the party has met."""

from functools import lru_cache

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import is_unseen
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.grid.board import Board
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


def groups_fighting(fight: Fight) -> list[str]:
    """The groups in the present fight, fallen or not. Those felled beforehand do not count."""
    standing = groups_of(fight)
    out = {name for name, members in standing.items() if all(x.waiting for x in members)}
    out |= {name for name, fights in fight.encounter.picked.items() if not fights and name not in standing}
    return list(dict.fromkeys(x.group_name for x in fight.fighting if x.group_name not in {"", *out}))


def is_ticked(fight: Fight, name: str) -> bool:
    """Whether a group would be in a fight that began now: by the GM's word, or because the party sees it."""
    encounter = fight.encounter
    if name in encounter.picked or name in encounter.waves:
        return encounter.picked.get(name, False)
    pairs = _facing(fight).get(name, ())
    return any(not (each.hidden or is_unseen(fight, each, hero)) for hero, each in pairs)


def groups_to_ask_about(fight: Fight) -> list[str]:
    """The waiting groups that see the party or are seen by it, and on which the GM has not yet ruled."""
    return [
        name
        for name, pairs in _facing(fight).items()
        if name not in fight.encounter.picked
        and any(
            x.waiting and not (is_unseen(fight, x, hero) and is_unseen(fight, hero, x)) for hero, x in pairs
        )
    ]


@cached
def _facing(fight: Fight) -> dict[str, list[tuple[Combatant, Combatant]]]:
    """By group, each hero and member in line of sight. Neutrals start no fight, and so are left out."""
    found: dict[str, list[tuple[Combatant, Combatant]]] = {}
    members = [
        x for group in groups_of(fight).values() for x in group if x.square and x.side is not Side.NEUTRAL
    ]
    if fight.board and members:
        places = tuple(fight.places[each.id] for each in members)
        for hero in fight.combatants:
            if hero.side is Side.PARTY and hero.square and not (hero.group_name or fight.entity(hero).down):
                for number in _in_line(fight.board, fight.places[hero.id], places):
                    found.setdefault(members[number].group_name, []).append((hero, members[number]))
    return found


@lru_cache(maxsize=32)  # Most turns move neither a given hero nor anyone who waits.
def _in_line(board: Board, eye: Footprint, places: tuple[Footprint, ...]) -> list[int]:
    near = ((number, place) for number, place in enumerate(places) if eye.gap(place) <= SIGHT)
    return [number for number, place in near if board.sees(board.body(eye), board.body(place))]
