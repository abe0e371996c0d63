"""The map as the players know it. A door that they have not found is wall, and the fog holds no walls."""

from dataclasses import replace
from itertools import combinations
from math import dist

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import walls_of
from tdgs_desktop.rules.core.records import Table
from tdgs_desktop.rules.core.squares import squares_in
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.masks import grown, mask_of_runs, squares_in_mask
from tdgs_desktop.rules.grid.segments import distance_to
from tdgs_desktop.rules.model.battle_map import BattleMap, Wall, WallKind

HAIR = 1e-4  # Squares.


def players_board(fight: Fight) -> Board | None:
    fight = with_doors_as_seen(fight)
    board = _without_secret_doors(fight)
    if board is None or not (fight.encounter.fog and board.map.walls):
        return board
    revealed = fight.encounter.revealed
    known: tuple[object, Board] = board.memo.get(players_board, (None, board))
    if known[0] != revealed:
        # Sight takes in parts of the next squares, and the walls that bound those.
        near = board.walls_in(squares_in_mask(grown(grown(mask_of_runs(revealed)))))
        walls = tuple(filter(near.__contains__, board.map.walls))
        fitted = known[1] if walls == known[1].map.walls else _with_walls(fight, board, walls)
        known = board.memo[players_board] = revealed, fitted
    return known[1]


def with_doors_as_seen(fight: Fight) -> Fight:
    """The fight with each door as the party last saw it."""
    encounter = fight.encounter
    if not encounter.unseen_doors:
        return fight
    toggled = tuple(sorted(set(encounter.toggled_doors) ^ set(encounter.unseen_doors)))
    return Fight(fight.campaign.with_record(replace(encounter, toggled_doors=toggled)), encounter.id)


def players_maps(fight: Fight) -> Table[BattleMap]:
    """The campaign's maps, with this one as `players_board` has it and plain ground under its fog."""
    board, encounter = players_board(fight), fight.encounter
    if board is None:
        return fight.campaign.maps
    revealed = encounter.revealed if encounter.fog else None
    kept: tuple[object, Table[BattleMap]] | None = board.memo.get(players_maps)
    if kept is None or kept[0] != revealed:
        patches = board.map.patches
        if revealed is not None:
            known = squares_in(revealed).__contains__
            patches = tuple(replace(x, squares=tuple(filter(known, x.squares))) for x in patches)
        kept = revealed, fight.campaign.maps.changed([replace(board.map, patches=patches)])
        board.memo[players_maps] = kept
    return kept[1]


def _without_secret_doors(fight: Fight) -> Board | None:
    board, encounter = fight.board, fight.encounter
    doors = (wall for x in encounter.doors if encounter.state_of(x).hidden for wall in walls_of(fight, x))
    if board is None or not (secret := frozenset(each for door in doors for each in board.opening(door))):
        return board
    if (key := (_without_secret_doors, secret)) not in board.memo:
        walls = [wall for wall in board.map.walls if wall not in secret]
        for door in sorted(secret, key=lambda wall: wall.id):
            walls = _walled_up(walls, Wall(door.id, door.start, door.end))
        board.memo[key] = _with_walls(fight, board, tuple(walls))
    known: Board = board.memo[key]
    return known


def _with_walls(fight: Fight, board: Board, walls: tuple[Wall, ...]) -> Board:
    changed = Fight(fight.campaign.with_record(replace(board.map, walls=walls)), fight.encounter.id).board
    assert changed
    return changed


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
