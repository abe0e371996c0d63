"""Who perceives whom. Every rule that depends on sight, and the players' view, asks here."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint, Square, squares_in
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.encounter import Combatant, Side


def sees(fight: Fight, observer: Combatant, place: Footprint, standing_at: Footprint | None = None) -> bool:
    """Whether it can see a place, from where it is or from `standing_at`. Off the map it always can."""
    board, here = fight.board, standing_at or fight.footprint(observer)
    return not (board and here) or board.sees(board.body(here), board.body(place))


def party_viewpoints(fight: Fight) -> list[Footprint]:
    """Where those of the party stand who are able to look around."""
    awake = (each for each in fight.combatants if each.side is Side.PARTY and not fight.entity(each).down)
    return [place for each in awake if (place := fight.footprint(each))]


def squares_the_party_sees(fight: Fight) -> set[Square]:
    board = fight.board
    return {each for at in party_viewpoints(fight) if board for each in view_from(board, board.body(at))}


def shown_to_players(fight: Fight, combatant: Combatant) -> bool:
    """Whether the players know where it is: it is not hidden by the GM, nor a stranger under fog."""
    encounter = fight.encounter
    if combatant.hidden or combatant.side is Side.PARTY or not (encounter.fog and encounter.map_id):
        return not combatant.hidden
    place = fight.footprint(combatant)
    return place is not None and not _revealed(fight).isdisjoint(place.squares)


@cached
def _revealed(fight: Fight) -> frozenset[Square]:
    return squares_in(fight.encounter.revealed)
