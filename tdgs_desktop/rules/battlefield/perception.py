"""Who perceives whom. Every rule that depends on sight, and the players' view, asks here."""

from collections.abc import Iterable, Sequence

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint, Square, squares_in
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.effects import Blindness, Invisibility
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side


def sees(fight: Fight, observer: Combatant, place: Footprint, standing_at: Footprint | None = None) -> bool:
    """Whether it can see a place, from where it is or from `standing_at`. Off the map it always can."""
    board, here = fight.board, standing_at or fight.footprint(observer)
    return not (board and here) or board.sees(board.body(here), board.body(place))


def is_hidden_from(combatant: Combatant, observer: Combatant) -> bool:
    return (
        combatant.hiding and combatant.side.hostile_to(observer.side) and observer.id not in combatant.seen_by
    )


def is_blind(fight: Fight, observer: Combatant) -> bool:
    return bool(fight.sheet(observer).effects(Blindness))


def has_eyes_for(fight: Fight, observer: Combatant, combatant: Combatant) -> bool:
    """Whether neither blindness nor invisibility keeps the observer from seeing it."""
    return not (is_blind(fight, observer) or fight.sheet(combatant).effects(Invisibility))


def is_unseen(fight: Fight, combatant: Combatant, observer: Combatant) -> bool:
    """Whether it has hidden from the observer, or is invisible, or the observer is blind."""
    return combatant.id != observer.id and (
        is_hidden_from(combatant, observer) or not has_eyes_for(fight, observer, combatant)
    )


def is_unaware(fight: Fight, target: Combatant, attacker: Combatant) -> bool:
    """Whether the target cannot see the attacker, is senseless, or is surprised, which lasts for round 1."""
    surprised = (
        target.surprised and fight.encounter.round <= 1 and fight.encounter.phase is not Phase.EXPLORING
    )
    return surprised or fight.entity(target).down or is_unseen(fight, attacker, target)


def in_plain_view(fight: Fight, combatant: Combatant, observer: Combatant) -> bool:
    """Whether the map leaves it nothing to hide behind: no cover, darkness or obscuring ground."""
    board, eye, place = fight.board, fight.footprint(observer), fight.footprint(combatant)
    if not (board and eye and place and has_eyes_for(fight, observer, combatant)):
        return False
    lit = any(not (board.ground(each).dark or each in board.obscuring) for each in place.squares)
    return lit and sees(fight, observer, place) and board.cover(eye, board.body(place)) is Cover.NONE


def party_viewpoints(fight: Fight) -> list[Footprint]:
    """Where those of the party stand who are able to look around."""
    looking = (each for each in _party_awake(fight) if not is_blind(fight, each))
    return [place for each in looking if (place := fight.footprint(each))]


def squares_the_party_sees(fight: Fight) -> set[Square]:
    board = fight.board
    return {each for at in party_viewpoints(fight) if board for each in view_from(board, board.body(at))}


def squares_seen_along(fight: Fight, walker: Combatant, squares: Iterable[Square]) -> set[Square]:
    """What one of the party sees from each of these squares."""
    board, size = fight.board, fight.sheet(walker).size.squares
    if board is None or walker not in _party_awake(fight) or is_blind(fight, walker):
        return set()
    return {each for at in squares for each in view_from(board, board.body(Footprint(*at, size)))}


def shown_to_players(fight: Fight, combatant: Combatant) -> bool:
    """Whether the players know where it is."""
    return known_to_players(fight, combatant) and not _unseen_by_party(fight, combatant)


def known_to_players(fight: Fight, combatant: Combatant) -> bool:
    """Whether they may hear of it: it is not hidden by the GM, nor a stranger under fog."""
    encounter = fight.encounter
    if combatant.hidden or combatant.side is Side.PARTY or not (encounter.fog and encounter.map_id):
        return not combatant.hidden
    place = fight.footprint(combatant)
    return place is not None and not _revealed(fight).isdisjoint(place.squares)


def escapes_the_players(fight: Fight, involved: Sequence[Combatant]) -> bool:
    """Whether the players miss what these do. A blow from the unseen is still felt."""
    noticed = known_to_players if any(each.side is Side.PARTY for each in involved) else shown_to_players
    return not all(noticed(fight, each) for each in involved)


def _unseen_by_party(fight: Fight, combatant: Combatant) -> bool:
    watchers = () if combatant.side is Side.PARTY else _party_awake(fight)
    return bool(watchers) and all(is_unseen(fight, combatant, each) for each in watchers)


@cached
def _party_awake(fight: Fight) -> list[Combatant]:
    return [each for each in fight.combatants if each.side is Side.PARTY and not fight.entity(each).down]


@cached
def _revealed(fight: Fight) -> frozenset[Square]:
    return squares_in(fight.encounter.revealed)
