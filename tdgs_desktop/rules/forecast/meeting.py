"""Where everyone stands as a forecast's fight begins, if the GM has not said."""

from collections.abc import Sequence

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.forecast.matchup import is_foe
from tdgs_desktop.rules.forecast.movement import has_way
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.gathering import room_at, squares_to_fill
from tdgs_desktop.rules.maps.placing import place_all, place_near
from tdgs_desktop.rules.model.encounter import Side

NOTICED_AT = 12  # Squares.


def take_places(draft: Draft, encounter_id: Id) -> None:
    """Places those who are not on the map. A party with no group in sight walks on until it sees one."""
    fight = Fight(draft.campaign, encounter_id)
    if (board := fight.board) is None or fight.encounter.running:
        return
    place_near(draft, [each.id for each in fight.combatants if each.square is None])
    fight = Fight(draft.campaign, encounter_id)
    placed = [each for each in fight.fighting if each.id in fight.places]
    foes = [each for each in placed if is_foe(fight, each)]
    party = [fight.places[each.id] for each in placed if each.side is Side.PARTY]
    sought = [fight.places[each.id] for each in foes if each.group_name]
    if not sought and _way_in(fight):
        sought = [fight.places[each.id] for each in foes]
    if party and sought and not any(board.sees(eye, fight.places[x.id]) for eye in party for x in foes):
        walk_to(draft, encounter_id, first_sight(board, (party[0].x, party[0].y), sought))


def break_in(draft: Draft, encounter_id: Id) -> None:
    """Brings a party that has no way to any foe into the room of one, as if it had found a way."""
    if square := _way_in(Fight(draft.campaign, encounter_id)):
        walk_to(draft, encounter_id, square)


def _way_in(fight: Fight) -> Square | None:
    """Where the party would come into the nearest foe's room, if locks or walls keep it from every foe."""
    standing = [x for x in fight.fighting if x.id in fight.places and x.id not in fight.fallen]
    party = [each for each in standing if each.side is Side.PARTY]
    foes = [fight.places[each.id] for each in standing if is_foe(fight, each)]
    if not (fight.board and party and foes) or any(has_way(fight, x, foe) for x in party for foe in foes):
        return None
    start = fight.places[party[0].id]
    return _entrance(fight.board, start[:2], min(foes, key=start.gap)[:2])


@cached
def _entrance(board: Board, start: Square, inside: Square) -> Square:
    room = set(room_at(board, inside))
    return next((square for square in squares_to_fill(board, start) if square in room), start)


def first_sight(board: Board, start: Square, places: Sequence[Footprint]) -> Square:
    """The first square on the way from `start` that has any of these in sight, with doors as they stand."""
    for square in squares_to_fill(board, start):
        eye = Footprint(*square)
        if any(0 < eye.gap(place) <= NOTICED_AT and board.sees(eye, place) for place in places):
            return square
    return start


def walk_to(draft: Draft, encounter_id: Id, square: Square) -> None:
    fight = Fight(draft.campaign, encounter_id)
    party = [x.id for x in fight.fighting if x.side is Side.PARTY and not fight.entity(x).dead]
    place_all(draft, dict.fromkeys(party))
    place_near(draft, party, square)
