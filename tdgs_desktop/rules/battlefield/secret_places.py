"""The whole map as the players may have it on paper: without secret doors, or what lies behind them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from math import ceil, dist

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.players_map import players_board
from tdgs_desktop.rules.battlefield.things import squares_beside, squares_of, walls_of
from tdgs_desktop.rules.core.squares import Square, between, runs_of, squares_in
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.enclosures import enclosures
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.model.battle_map import Wall, WallKind
from tdgs_desktop.rules.model.encounter import Side


def without_secrets(fight: Fight, found: Collection[Square] = ()) -> tuple[Board, list[set[Square]]]:
    """That map, and each place that is left off it because only a secret door leads there.

    A place with a square in `found` is kept. The fight must have a map.
    """
    encounter = fight.encounter
    unfogged = Fight(fight.campaign.with_record(replace(encounter, fog=False)), encounter.id)
    board = players_board(unfogged)
    assert board
    doors = [each for each in encounter.doors if encounter.state_of(each).hidden and walls_of(fight, each)]
    if not doors:
        return board, []
    whole = board.map
    parts = enclosures(replace(whole, walls=tuple(x for x in whole.walls if x.kind is WallKind.WALL)))
    outside = set(between((0, 0), (board.width - 1, board.height - 1))).difference(*parts)
    by_doors = {square for door in doors for square in squares_of(fight, door)}
    party = {each.square for each in fight.combatants if each.side is Side.PARTY and each.square}
    joined = [part for part in (*parts, outside) if part & by_doors]
    known = [part for part in joined if part & party] or sorted(joined, key=len)[-1:]
    places = [part for part in joined if part not in known and part is not outside and part.isdisjoint(found)]
    secret = set[Square]().union(*places)
    seen = set[Square]().union(*parts, outside if outside & (by_doors | party) else ()) - secret
    walls = (piece for wall in whole.walls for piece in _in_sight(wall, secret, seen))
    shown = replace(
        whole,
        walls=tuple(walls),
        floors=tuple(replace(x, runs=runs_of(squares_in(x.runs) - secret)) for x in whole.floors),
        patches=tuple(replace(x, squares=tuple(set(x.squares) - secret)) for x in whole.patches),
    )
    return Board(shown), places


def _in_sight(wall: Wall, secret: set[Square], seen: set[Square]) -> Iterator[Wall]:
    """The wall, less the stretches that bound only a secret place."""
    if secret.isdisjoint(squares_beside(wall)):
        yield wall
        return
    count = max(1, ceil(dist(wall.start, wall.end)))
    (x, y), (end_x, end_y) = wall.start, wall.end
    points = [(x + (end_x - x) * n / count, y + (end_y - y) * n / count) for n in range(count + 1)]

    def shows(stretch: tuple[Point, Point]) -> bool:
        sides = squares_beside(replace(wall, start=_towards(*stretch), end=_towards(*stretch[::-1])))
        return secret.isdisjoint(sides) or not seen.isdisjoint(sides)

    for run in (list(run) for shown, run in groupby(pairwise(points), shows) if shown):
        yield replace(wall, start=run[0][0], end=run[-1][1])


def _towards(point: Point, other: Point) -> Point:
    """A little way along, so that a stretch is not taken to touch the squares at its corners."""
    return 0.9 * point[0] + 0.1 * other[0], 0.9 * point[1] + 0.1 * other[1]
