"""Fog of war: which squares the players have been shown."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from tdgs_desktop.rules.combat.encounter import Side
from tdgs_desktop.rules.combat.fight import Fight, change_encounter
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.grid.squares import Direction, Footprint, Run, Square, distance, runs_of
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal

SIGHT = 30  # Squares.
MOST_VIEWS = 32
_STEPS = [direction.step for direction in Direction]


@lru_cache(maxsize=4)
def squares_in(runs: tuple[Run, ...]) -> frozenset[Square]:
    return frozenset((x, y) for y, first, last in runs for x in range(first, last + 1))


def set_fog(draft: Draft, encounter_id: Id, fog: bool) -> None:
    change_encounter(draft, encounter_id, fog=fog)
    look_around(draft, encounter_id)


def set_party_sight(draft: Draft, encounter_id: Id, follows: bool) -> None:
    """Have the fog lift wherever the party comes to see, or stop that."""
    change_encounter(draft, encounter_id, party_sight=follows, **({"fog": True} if follows else {}))
    look_around(draft, encounter_id)


def reveal(draft: Draft, encounter_id: Id, squares: Iterable[Square], shown: bool = True) -> None:
    """Lift the fog from these squares, or put it back. Either turns the fog on."""
    fight = Fight(draft.campaign, encounter_id)
    if fight.board is None:
        raise Refusal("Fog needs a map.")
    before, chosen = squares_in(fight.encounter.revealed), set(filter(fight.board.contains, squares))
    after = before | chosen if shown else before - chosen
    if len(after) != len(before) or not fight.encounter.fog:
        change_encounter(draft, encounter_id, fog=True, revealed=runs_of(after))


def reveal_in_sight(draft: Draft, encounter_id: Id) -> None:
    fight, seen = Fight(draft.campaign, encounter_id), set[Square]()
    for id, place in fight.footprints.items():
        combatant = fight.combatant(id)
        if fight.board and combatant.side is Side.PARTY and not fight.entity(combatant).down:
            seen |= view_from(fight.board, place)
    reveal(draft, encounter_id, seen)


def look_around(draft: Draft, encounter_id: Id) -> None:
    """For after a token or a door has moved."""
    encounter = draft.campaign.encounters[encounter_id]
    if encounter.fog and encounter.party_sight and encounter.map_id:
        reveal_in_sight(draft, encounter_id)


def view_from(board: Board, viewer: Footprint) -> frozenset[Square]:
    """The squares in sight, with the faces of whatever blocks it."""
    views = cast(dict[Footprint, frozenset[Square]], board.memo.setdefault(view_from, {}))
    if viewer not in views:
        if len(views) >= MOST_VIEWS:
            del views[next(iter(views))]
        views[viewer] = _view(board, board.body(viewer))
    return views[viewer]


def _view(board: Board, viewer: Footprint) -> frozenset[Square]:
    # Only squares beside one already seen are tried, so a small room costs little on a large map.
    home, eye, waiting = (viewer.x, viewer.y), viewer.centre, viewer.squares
    seen, tried = set(waiting), set(waiting)
    while waiting:
        x, y = waiting.pop()
        for east, south in _STEPS:
            square = (x + east, y + south)
            if square in tried or not board.contains(square) or distance(home, square) > SIGHT:
                continue
            if square in board.blocking or square in board.obscuring:
                # Its near edge shows, unless a wall stands between.
                if board.clear(centre((x, y)), (x + 0.5 + east * 0.49, y + 0.5 + south * 0.49)):
                    seen.add(square)
                continue
            tried.add(square)
            if board.in_sight(eye, centre(square)):
                seen.add(square)
                waiting.append(square)
    return frozenset(seen)
