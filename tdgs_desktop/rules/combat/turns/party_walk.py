"""The party's walk between fights. It costs nothing, but walls, shut doors and traps stop it."""

from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.terrain import is_free, pathfinder_for
from tdgs_desktop.rules.battlefield.things import known_traps
from tdgs_desktop.rules.combat.movement.routes import Route, route_to
from tdgs_desktop.rules.combat.movement.walking import walk
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square, distance
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.maps.placing import move_to_fit
from tdgs_desktop.rules.model.encounter import Phase, Side

LONGEST_DETOUR = 400  # What the party will pay in all to go round a hazard or a known trap.
FORMATION = 2  # Squares: one who is farther from the leader, as after a fight, closes up.
FOLLOWING = 4  # Squares: how near to the leader the others end, with more for a large party.


def walks(fight: Fight, ids: Sequence[Id]) -> bool:
    """Whether these tokens walk when they are moved, and are not simply placed."""
    exploring = fight.encounter.phase is Phase.EXPLORING
    return exploring and all(fight.combatant(id).side is Side.PARTY and id in fight.places for id in ids)


def leading_route(fight: Fight, ids: Sequence[Id], square: Square) -> Route | None:
    """The way of the first of them. The others are no obstacle, as they move too."""
    return route_to(_without(fight, ids[1:]), fight.combatant(ids[0]), square, LONGEST_DETOUR)


def walk_party(draft: Draft, ids: Sequence[Id], square: Square) -> None:
    """Walks the first to a square. The others follow it to wherever it stops, in formation if they can."""
    fight = fight_of(draft, ids[0])
    if not walks(fight, ids):
        raise Refusal("Only the party walks, and only while it explores.")
    if (route := leading_route(fight, ids, square)) is None:
        raise Refusal(f"{fight.name(fight.combatant(ids[0]))} has no way to that square.")
    _walk(draft, ids[0], route)
    start, end = fight.places[ids[0]], fight_of(draft, ids[0]).places[ids[0]]
    for index, id in enumerate(ids[1:], 2):
        offset = (fight.places[id].x - start.x, fight.places[id].y - start.y)
        across, down = (max(-FORMATION, min(FORMATION, each)) for each in offset)
        wanted = (end.x + across, end.y + down)
        now = _without(fight_of(draft, id), ids[index:])
        if following := _following(now, id, (end.x, end.y), wanted, FOLLOWING + len(ids) // 2):
            _walk(draft, id, following)
    move_to_fit(draft, fight.encounter.id, ids[::-1])
    apply_consequences(draft, fight.encounter.id)


def _walk(draft: Draft, id: Id, route: Route) -> None:
    walk(draft, id, route.squares)
    change_combatant(draft, id, hit_by_hazard=False)  # Each walk counts as a turn of its own.


def _following(fight: Fight, id: Id, leader_at: Square, wanted: Square, within: int) -> Route | None:
    """The way to the free square nearest `wanted` that is close to the leader, and in its room."""
    follower = fight.combatant(id)
    if (pathfinder := pathfinder_for(fight, follower)) is None:
        return None
    traps = known_traps(fight.encounter, pathfinder.size)
    # A token would hide a chest or a body, and take its click.
    loot = {x.square for x in fight.encounter.containers if not fight.encounter.state_of(x).hidden}
    loot |= {x.square for x in fight.combatants if x.square and fight.entity(x).dead}
    near = (
        (
            each.square in loot,
            distance(each.square, wanted) + 2 * (each.cost - distance(each.square, leader_at)),
            each.cost,
            each.square,
        )
        for each in pathfinder.search(leader_at, traps, budget=within, safely=True)
        if each.square not in traps and is_free(fight, follower, each.square)
    )
    best = min(near, default=None)
    return route_to(fight, follower, best[-1], LONGEST_DETOUR) if best else None


def _without(fight: Fight, ids: Sequence[Id]) -> Fight:
    lifted = [replace(fight.combatant(id), square=None) for id in ids]
    return Fight(fight.campaign.changed(lifted), fight.encounter.id) if lifted else fight
