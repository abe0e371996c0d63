"""A throw that lands somewhere, hit or miss."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.attacks.explosions import explode
from tdgs_desktop.rules.core.dice import die, parse_dice
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.squares import Direction, Footprint, Square, squares_text
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.pathfinder import Pathfinder
from tdgs_desktop.rules.grid.scatter import scatter_direction, scatter_faces, scatter_offset
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import RolledOn, Scattered, SimpleEvent
from tdgs_desktop.rules.model.markers import Bomb, Trace


def ring(target: Footprint) -> dict[int, Square]:
    """The neighbour that each face of the scatter die stands for."""
    return {face: _along(target, face, 1) for face in range(1, scatter_faces(target.size) + 1)}


def flight(board: Board, target: Footprint, face: int, margin: int) -> list[Square]:
    """The squares from the target's own to where a miss lands. It stops at whatever is in the way."""
    squares = [target.nearest(_along(target, face, 1))]
    for step in range(1, margin + 1):
        onto = _along(target, face, step)
        if not (board.contains(onto) and board.clear(centre(squares[-1]), centre(onto))):
            break
        squares.append(onto)
    return squares


def rolled_on(fight: Fight, square: Square, direction: Direction, distance: int) -> Square:
    """Where it comes to rest. Ground costs as for a walker; walls and creatures stop it."""
    while fight.board:
        onto = (square[0] + direction.step[0], square[1] + direction.step[1])
        step = Pathfinder.on(fight.board).step(square, onto)
        if not step or step.cost > distance or fight.standing_on(onto):
            break
        square, distance = onto, distance - step.cost
    return square


def landing_area(attempt: ActionAttempt, square: Square) -> PlacedArea:
    """Its area if it ends there. It bursts on a flyer, unless a fuse lets it drop to the ground."""
    return PlacedArea.at(
        attempt.use.area, square, attempt.direction, None if attempt.use.fuse else attempt.fight
    )


def caught_at(attempt: ActionAttempt, square: Square) -> list[tuple[Combatant, Cover]]:
    """Who is affected if it goes off there."""
    inside = landing_area(attempt, square).inside(attempt.fight, dead_too=attempt.revives)
    return [(each, cover) for each, cover in inside if cover is not Cover.FULL and _catches(attempt, each)]


def explosion_roll(attempt: ActionAttempt, target: Combatant, cover: Cover) -> TargetRoll:
    target_roll = attempt.target_roll(target, replace(attempt.where, lines=(), cover=cover))
    return target_roll if attempt.use.area_rolls and attempt.area else replace(target_roll, check=None)


def scatter_die(draft: Draft, attempt: ActionAttempt, *, ahead: bool = True) -> int:
    sides = scatter_faces(target_size(attempt))
    return draft.dice.roll(request(attempt.entity, "the direction of the miss", die(sides), ahead=ahead))


def target_size(attempt: ActionAttempt) -> int:
    return attempt.fight.sheet(attempt.target).size.squares if attempt.target else 1


def resolve_scatter(draft: Draft, attempt: ActionAttempt, result: CheckResult | None) -> None:
    entity, name = attempt.entity, attempt.action.name
    if attempt.bomb:
        bombs = draft.campaign.encounters[attempt.actor.encounter_id].bombs
        kept = tuple(each for each in bombs if each.id != attempt.bomb.id)
        change_encounter(draft, attempt.actor.encounter_id, bombs=kept)
    if result and result.face == 1:
        on_self = attempt.aim.fumble_on_self
        if on_self is None:
            on_self = (
                draft.dice.roll(request(entity, "a fumble: 1 is a dud, 2 lands on the thrower", die(2))) == 2
            )
        draft.log(
            SimpleEvent(EventKind.LANDED_ON_THROWER if on_self else EventKind.DUD, entity.ref, name=name)
        )
        if not on_self:
            return
    if attempt.fight.board and attempt.here and attempt.aimed_at:
        _on_the_map(draft, attempt, result, attempt.fight.board, attempt.here, attempt.aimed_at)
    else:
        _off_the_map(draft, attempt, result)


def _on_the_map(
    draft: Draft,
    attempt: ActionAttempt,
    result: CheckResult | None,
    board: Board,
    here: Footprint,
    target: Footprint,
) -> None:
    fight, use, entity, name = attempt.fight, attempt.use, attempt.entity, attempt.action.name
    feet, square = here.facing(target)
    line, only = [square], [attempt.target] if attempt.target else None
    if result and result.face == 1:
        line, only = [feet], [attempt.actor]
    elif result and not result.success:
        face = scatter_die(draft, attempt)
        squares, direction = flight(board, target, face, result.margin), scatter_direction(face, target.size)
        line, only, flown = [squares[0], squares[-1]], None if len(squares) > 1 else [], len(squares) - 1
        draft.log(Scattered(entity.ref, name, result.margin, face, direction, flown))
        if use.fuse and use.roll_distance and flown:
            rolled = draft.dice.roll(
                request(entity, f"how far the {name} rolls", parse_dice(use.roll_distance))
            )
            line.append(rolled_on(fight, line[-1], direction, rolled))
            far = Footprint(*line[-2]).gap(Footprint(*line[-1]))
            draft.log(RolledOn(entity.ref, name, use.roll_distance, rolled, far))
    square = line[-1]
    area = () if use.fuse else tuple(sorted(landing_area(attempt, square).reached(board)))
    change_encounter(
        draft, fight.encounter.id, trace=Trace(name, tuple(line), area, involves=(attempt.actor.id,))
    )
    if use.fuse:
        _leave(draft, attempt, square, [])
    elif attempt.area or only is None:
        _go_off(draft, attempt, result, caught_at(attempt, square), Footprint(*square))
    else:
        _go_off(draft, attempt, result, [(each, Cover.NONE) for each in only], Footprint(*square))


def _off_the_map(draft: Draft, attempt: ActionAttempt, result: CheckResult | None) -> None:
    """Lands a throw with no map. What lands away from those whom the GM named waits for the GM's word."""
    fight = attempt.fight
    near = attempt.listed[:1] + [fight.combatant(id) for id in attempt.aim.bystanders if attempt.area]
    if result and result.face == 1:
        near = [attempt.actor]
    elif result and not result.success:
        face = scatter_die(draft, attempt)
        direction, far = scatter_direction(face, target_size(attempt)), result.margin
        thrower, name = attempt.entity.ref, attempt.action.name
        draft.log(Scattered(thrower, name, result.margin, face, direction, far))
        if attempt.use.fuse and attempt.use.roll_distance:
            dice = parse_dice(attempt.use.roll_distance)
            rolled = max(0, draft.dice.roll(request(attempt.entity, "how far it rolls", dice)))
            draft.log(RolledOn(thrower, name, attempt.use.roll_distance, rolled, rolled))
            far += rolled
        back = (-direction.step[0] * far, -direction.step[1] * far)
        if not (attempt.area and back in landing_area(attempt, (0, 0)).squares):
            _leave(draft, attempt, None, [], f"{squares_text(far)} {direction.word}")
            return
    near = [each for each in {each.id: each for each in near}.values() if affects(attempt, each)]
    if attempt.use.fuse:
        _leave(draft, attempt, None, near)
    else:
        _go_off(draft, attempt, result, [(each, Cover.NONE) for each in near], None)


def _go_off(
    draft: Draft,
    attempt: ActionAttempt,
    result: CheckResult | None,
    caught: list[tuple[Combatant, Cover]],
    origin: Footprint | None,
) -> None:
    target_rolls = [explosion_roll(attempt, *each) for each in caught]
    critical = (attempt.target.id, result.critical) if result and attempt.target else None
    explode(draft, attempt.fight, attempt.payload, target_rolls, origin, critical)


def _leave(
    draft: Draft, attempt: ActionAttempt, square: Square | None, near: list[Combatant], where: str = ""
) -> None:
    encounter, fuse = draft.campaign.encounters[attempt.actor.encounter_id], attempt.use.fuse
    spared = tuple(each.id for each in attempt.fight.combatants if not attempt.catches(each))
    bomb = attempt.bomb or Bomb(
        draft.new_id(), attempt.bomb_payload, None, encounter.round + fuse, attempt.direction, spared
    )
    bomb = replace(bomb, square=square, near=tuple(each.id for each in near), where=where)
    change_encounter(draft, encounter.id, bombs=(*encounter.bombs, bomb))
    if fuse:
        draft.log(
            SimpleEvent(EventKind.FUSE_LIT, attempt.entity.ref, name=bomb.payload.name, number=bomb.goes_off)
        )


def affects(attempt: ActionAttempt, combatant: Combatant) -> bool:
    """Whether a throw off the map does anything to one who is named as near."""
    return _catches(attempt, combatant) and (attempt.revives or not attempt.fight.entity(combatant).dead)


def _catches(attempt: ActionAttempt, combatant: Combatant) -> bool:
    return combatant.id not in attempt.bomb.spared if attempt.bomb else attempt.catches(combatant)


def _along(target: Footprint, face: int, distance: int) -> Square:
    east, south = scatter_offset(face, distance, target.size)
    return target.x + east, target.y + south
