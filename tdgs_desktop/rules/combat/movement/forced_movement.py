"""Being pushed, pulled or slid, and teleporting (Documents 9 and 14). None of it provokes."""

from dataclasses import replace

from tdgs_desktop.rules.combat.movement.routes import can_step
from tdgs_desktop.rules.combat.movement.walking import take_hazard_damage, walk
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square, squares_text
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.maps.fog import look_around
from tdgs_desktop.rules.model.events import Topic
from tdgs_desktop.rules.model.outcomes import Force, Forcing
from tdgs_desktop.rules.sheet.sheet import sheet_of

_VERBS = {Forcing.PUSH: "pushed", Forcing.PULL: "pulled", Forcing.SLIDE: "slid"}


def force(
    draft: Draft,
    combatant_id: Id,
    outcome: Force,
    source_id: Id,
    origin: Footprint | None,
    direction: Direction | None = None,
) -> None:
    """Away from `origin` or towards it. A slide goes in `direction`. It stops at whatever is in the way."""
    fight = fight_of(draft, combatant_id)
    combatant, source = fight.combatant(combatant_id), draft.campaign.entities.get(source_id)
    mover = sheet_of(draft.campaign, source).size if source else Size.MEDIUM
    larger = fight.sheet(combatant).size.rank - mover.rank
    most = 0 if larger > 1 else outcome.squares // 2 if larger == 1 else outcome.squares
    name, verb, involves = fight.name(combatant), _VERBS[outcome.how], [combatant.entity_id]
    if not most:
        draft.log(f"{name} is too large to be {verb}.", topic=Topic.MOVE, involves=involves)
        return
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
    text = f"is {verb} {squares_text(moved)}" if moved else f"has no room to be {verb}"
    notes = ["Halved, for it is one size larger"] if larger == 1 else []
    draft.log(f"{name} {text}.", notes, topic=Topic.MOVE, involves=involves)
    walk(draft, combatant_id, squares)


def teleport(draft: Draft, combatant_id: Id, square: Square | None) -> None:
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    draft.log(f"{fight.name(combatant)} teleports.", topic=Topic.MOVE, involves=[combatant.entity_id])
    if square:
        change_combatant(draft, combatant_id, square=square)
        take_hazard_damage(draft, combatant_id)
        look_around(draft, combatant.encounter_id)


def _heading(start: Footprint, end: Footprint) -> Direction:
    return Direction.towards(end.centre[0] - start.centre[0], end.centre[1] - start.centre[1])
