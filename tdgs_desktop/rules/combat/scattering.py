"""A throw that lands somewhere, hit or miss."""

from tdgs_desktop.rules.characters.checks import Result
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.fight import change_encounter
from tdgs_desktop.rules.combat.markers import Trace
from tdgs_desktop.rules.combat.position import caught_in
from tdgs_desktop.rules.dice.expression import die
from tdgs_desktop.rules.draft import Draft, request
from tdgs_desktop.rules.grid.areas import parse_area
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.scatter import scatter_faces, scatter_offset
from tdgs_desktop.rules.grid.squares import Direction, Footprint, Square


def ring(target: Footprint) -> dict[int, Square]:
    """The neighbour that each face of the scatter die stands for."""
    return {face: _along(target, face, 1) for face in range(1, scatter_faces(target.size) + 1)}


def landing(board: Board, target: Footprint, face: int, margin: int) -> Square:
    square = target.nearest(_along(target, face, 1))
    for step in range(1, margin + 1):
        if not board.contains(_along(target, face, step)):
            break
        square = _along(target, face, step)
    return square


def burst(attempt: Attempt, square: Square) -> frozenset[Square]:
    return parse_area(attempt.use.area).around(square) if attempt.use.area else frozenset({square})


def resolve_scatter(draft: Draft, attempt: Attempt, result: Result | None) -> None:
    fight, target, entity = attempt.fight, attempt.aimed_at, attempt.entity
    thrower, name = fight.footprint(attempt.actor), attempt.deed.name
    if not (fight.board and target and thrower):
        return
    start = square = thrower.facing(target)[1]
    if result and result.face == 1:
        if draft.dice.roll(request(entity, "a fumble: 1 is a dud, 2 lands on the thrower", die(2))) == 1:
            draft.log(f"The {name} is a dud.", involves=[entity.id])
            return
        square = thrower.facing(target)[0]
        draft.log(f"The {name} lands on {entity.name}.", involves=[entity.id])
    elif result and not result.success:
        face = draft.dice.roll(request(entity, "the direction of the miss", die(scatter_faces(target.size))))
        square = landing(fight.board, target, face, result.margin)
        start = target.nearest(square)
        direction = Direction.towards(*(b - a for a, b in zip(start, _along(target, face, 99), strict=True)))
        squares = target.gap(Footprint(*square))
        text = f"The {name} lands {squares} square{'' if squares == 1 else 's'} {direction.word}."
        draft.log(text, [f"Missed by {result.margin}; the scatter die shows {face}"], involves=[entity.id])
    area, blow = burst(attempt, square), attempt.strikes[0].blow
    trace = Trace(name, (start, square), tuple(sorted(area)), involves=(attempt.actor.id,))
    change_encounter(draft, fight.encounter.id, trace=trace)
    if caught := caught_in(fight, area):
        amounts = roll_damage(draft, blow)
        for each in caught:
            pips = result.critical if result and each == attempt.target else 0
            deliver(draft, blow, each, Impact(amounts, pips))


def _along(target: Footprint, face: int, distance: int) -> Square:
    east, south = scatter_offset(face, distance, target.size)
    return target.x + east, target.y + south
