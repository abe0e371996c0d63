"""The map as the players know it, on which a door that they have not found is wall."""

from dataclasses import replace
from itertools import combinations
from math import dist

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import walls_of
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import distance_to
from tdgs_desktop.rules.model.battle_map import Wall, WallKind

HAIR = 1e-4  # Squares.


def players_board(fight: Fight) -> Board | None:
    board, encounter = fight.board, fight.encounter
    doors = (wall for x in encounter.doors if encounter.state_of(x).hidden for wall in walls_of(fight, x))
    if board is None or not (secret := frozenset(each for door in doors for each in board.opening(door))):
        return board
    if (key := (players_board, secret)) not in board.memo:
        walls = [wall for wall in board.map.walls if wall not in secret]
        for door in sorted(secret, key=lambda wall: wall.id):
            walls = _walled_up(walls, Wall(door.id, door.start, door.end))
        campaign = fight.campaign.with_record(replace(board.map, walls=tuple(walls)))
        board.memo[key] = Fight(campaign, encounter.id).board
    known: Board = board.memo[key]
    return known


def _walled_up(walls: list[Wall], filling: Wall) -> list[Wall]:
    """The walls with one more, in one piece with those in line with it, as a joint could be seen."""
    others = []
    for wall in walls:
        if wall.kind is WallKind.WALL and (joined := _joined(wall, filling)):
            filling = joined
        else:
            others.append(wall)
    return [*others, filling]


def _joined(one: Wall, other: Wall) -> Wall | None:
    """The two as one wall, if they share an end and lie in one line."""
    if not any(dist(a, b) < HAIR for a in (one.start, one.end) for b in (other.start, other.end)):
        return None
    ends = one.start, one.end, other.start, other.end
    start, end = max(combinations(sorted(ends), 2), key=lambda pair: dist(*pair))
    in_line = all(distance_to(each, (start, end)) < HAIR for each in ends)
    return replace(other, start=start, end=end) if in_line else None
