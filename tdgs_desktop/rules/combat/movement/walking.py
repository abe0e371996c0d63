"""Walking a route, and the hazards and falls on the way (Document 14)."""

from collections.abc import Sequence
from itertools import pairwise

from tdgs_desktop.rules.battlefield.terrain import pathfinder_for, why_not_fly
from tdgs_desktop.rules.battlefield.things import traps_under
from tdgs_desktop.rules.characters.health import deal_damage
from tdgs_desktop.rules.core.dice import die, parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of, move_combatant
from tdgs_desktop.rules.grid.pathfinder import HIGHEST_STEP, fall_dice
from tdgs_desktop.rules.maps.fog import reveal_along
from tdgs_desktop.rules.maps.things import set_state
from tdgs_desktop.rules.model.battle_map import Ground, Terrain
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import Hindrance
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.payload import DamagePart
from tdgs_desktop.rules.model.things import Trap


def walk(draft: Draft, combatant_id: Id, squares: Sequence[Square], *, forced: bool = False) -> bool:
    """Walks these squares, taking falls and hazards, and says whether no trap stopped it.

    One who drops on the way goes no farther. Only the party walks into traps, but anyone can be `forced`.
    """
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    pathfinder = pathfinder_for(fight, combatant)
    if pathfinder is None or combatant.square is None or not squares:
        return True
    traps: list[Trap] = []
    if fight.encounter.traps and not combatant.height and (forced or combatant.side is Side.PARTY):
        for index, square in enumerate(squares):
            if traps := traps_under(fight.encounter, pathfinder.body(square)):
                squares = squares[: index + 1]
                break
    walked = []
    was_down = fight.entity(combatant).down
    for start, end in pairwise((combatant.square, *squares)):
        step = pathfinder.step(start, end)
        walked.append(end)
        if start[0] != end[0] and start[1] != end[1]:  # A slanting wall of fire has no gaps at its corners.
            one, other = (start[0], end[1]), (end[0], start[1])
            if any(one in zone.squares and other in zone.squares for zone in fight.encounter.zones):
                draft.passed.append((combatant_id, one))
        if end == squares[-1] or (step and step.harmful):
            ground = pathfinder.board.elevation(Footprint(*end, pathfinder.size))
            height = 0 if pathfinder.level is None else pathfinder.level - ground
            move_combatant(draft, combatant_id, end)
            if height != draft.campaign.combatants[combatant_id].height:
                change_combatant(draft, combatant_id, height=height)
        if step and step.harmful:
            if (drop := pathfinder.drop(start, end)) > HIGHEST_STEP and why_not_fly(fight, combatant):
                fall(draft, combatant_id, drop)
            take_hazard_damage(draft, combatant_id)
            if draft.entity(combatant.entity_id).down and not was_down:
                break
    if combatant.side is Side.PARTY:
        reveal_along(draft, combatant_id, walked[:-1])
    for trap in traps if len(walked) == len(squares) else ():
        trip(draft, combatant_id, trap)
    return not traps


def trip(draft: Draft, combatant_id: Id, trap: Trap) -> None:
    """Springs a trap. It goes off with the other consequences of the command."""
    set_state(draft, fight_of(draft, combatant_id).encounter.id, trap.id, hidden=False, sprung=True)
    draft.tripped.append((combatant_id, trap))


def fall(draft: Draft, combatant_id: Id, squares: int) -> None:
    whole_number("The height of a fall", squares, 0)
    fight = fight_of(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    name, saved_by = fight.name(combatant), fight.sheet(combatant).ignores(Hindrance.FALLING)
    if combatant.height:
        change_combatant(draft, combatant_id, height=max(0, combatant.height - squares))
    dice = die(6, 0 if saved_by else fall_dice(squares))
    draft.log(
        SimpleEvent(
            EventKind.FELL if dice.dice else EventKind.FELL_UNHURT,
            fight.ref(combatant),
            number=squares,
            note=saved_by,
        )
    )
    if dice.dice:
        amount = draft.dice.roll(RollRequest("The fall", f"damage to {name}", dice))
        deal_damage(
            draft,
            combatant.entity_id,
            DamageRoll({"": amount}, (DamagePart("", str(dice)),)),
            cause="the fall",
        )


def take_hazard_damage(draft: Draft, combatant_id: Id) -> None:
    """Deals the damage of the worst hazard under a combatant, once a turn."""
    fight = fight_of(draft, combatant_id)
    if not (fight.board and fight.board.grounds):
        return
    combatant = fight.combatant(combatant_id)
    pathfinder = pathfinder_for(fight, combatant)
    if (
        pathfinder is None
        or combatant.square is None
        or combatant.hit_by_hazard
        or fight.entity(combatant).dead
    ):
        return
    grounds: list[Ground] = [
        pathfinder.board.ground(square)
        for square, terrain in pathfinder.under(combatant.square).items()
        if terrain is Terrain.HAZARDOUS and pathfinder.board.ground(square).damage
    ]
    if grounds:
        worst = max(grounds, key=lambda ground: parse_dice(ground.damage).mean)
        dice = parse_dice(worst.damage)
        amount = max(
            0, draft.dice.roll(RollRequest("The hazard", f"damage to {fight.name(combatant)}", dice))
        )
        change_combatant(draft, combatant_id, hit_by_hazard=True)
        roll = DamageRoll({worst.damage_type: amount}, (DamagePart("", str(dice), worst.damage_type),))
        deal_damage(draft, combatant.entity_id, roll, cause="a hazard")
