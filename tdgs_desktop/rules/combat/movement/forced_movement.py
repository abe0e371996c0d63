"""Being pushed, pulled or slid, and teleporting (Documents 9 and 14). None of it provokes."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.things import traps_under
from tdgs_desktop.rules.combat.movement.routes import can_step
from tdgs_desktop.rules.combat.movement.walking import take_hazard_damage, trip, walk
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import Forced, SimpleEvent
from tdgs_desktop.rules.model.outcomes import Force, Forcing
from tdgs_desktop.rules.sheet.sheet import sheet_of


def force(
    draft: Draft,
    combatant_id: Id,
    outcome: Force,
    source_id: Id,
    origin: Footprint | None,
    direction: Direction | None = None,
) -> None:
    """Pushes from `origin`, pulls towards it, or slides in `direction`, until something is in the way."""
    fight = fight_of(draft, combatant_id)
    combatant, source = fight.combatant(combatant_id), draft.campaign.entities.get(source_id)
    mover = sheet_of(draft.campaign, source).size if source else Size.MEDIUM
    larger = fight.sheet(combatant).size.rank - mover.rank
    most = 0 if larger > 1 else outcome.squares // 2 if larger == 1 else outcome.squares
    place, squares = fight.footprint(combatant), []
    if place and origin:
        if outcome.how is not Forcing.SLIDE or direction is None:
            direction = _heading(origin, place)
        for _ in range(most):
            east, south = (_heading(place, origin) if outcome.how is Forcing.PULL else direction).step
            onto = place._replace(x=place.x + east, y=place.y + south)
            arrived = outcome.how is Forcing.PULL and not place.gap(origin)
            if arrived or not can_step(
                fight, replace(combatant, square=(place.x, place.y)), (onto.x, onto.y)
            ):
                break
            place = onto
            squares.append((onto.x, onto.y))
    moved = len(squares) if place and origin else most
    draft.log(Forced(fight.ref(combatant), outcome.how, moved, larger))
    walk(draft, combatant_id, squares, forced=True)
    draft.passed += ((combatant_id, square) for square in squares[:-1])


def teleport(draft: Draft, combatant_id: Id, square: Square | None) -> None:
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    draft.log(SimpleEvent(EventKind.TELEPORTED, fight.ref(combatant)))
    if square:
        change_combatant(draft, combatant_id, square=square)
        take_hazard_damage(draft, combatant_id)
        for trap in traps_under(fight.encounter, Footprint(*square, fight.sheet(combatant).size.squares)):
            if combatant.side is Side.PARTY and not combatant.height:
                trip(draft, combatant_id, trap)


def _heading(start: Footprint, end: Footprint) -> Direction:
    return Direction.towards(end.centre[0] - start.centre[0], end.centre[1] - start.centre[1])
