"""Who perceives whom. Every rule that depends on sight, and the players' view, asks here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.lighting import (
    Lighting,
    Senses,
    light_for,
    lighting,
    lighting_from,
    not_dark_to,
    senses_of,
)
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.masks import Mask, grown, holds, mask_around, mask_of_runs
from tdgs_desktop.rules.grid.sight import view_from
from tdgs_desktop.rules.model.battle_map import Cover, Light
from tdgs_desktop.rules.model.effects import Blindness, Invisibility
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side


class Viewer(NamedTuple):
    place: Footprint
    senses: Senses | None  # None: blind, or down.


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
    """Whether no blindness, invisibility or darkness keeps the observer from seeing it."""
    if is_blind(fight, observer) or fight.sheet(combatant).effects(Invisibility):
        return False
    place = None if fight.board is None or fight.board.all_bright else fight.footprint(combatant)
    return place is None or light_for(fight, observer, place) is not Light.DARK


def is_unseen(fight: Fight, combatant: Combatant, observer: Combatant) -> bool:
    """Whether it has hidden from the observer, is invisible or in the dark, or the observer is blind."""
    return combatant.id != observer.id and (
        is_hidden_from(combatant, observer) or not has_eyes_for(fight, observer, combatant)
    )


def is_unaware(fight: Fight, target: Combatant, attacker: Combatant) -> bool:
    """Whether the target cannot see the attacker, is senseless, or is surprised, which lasts for round 1."""
    if target.surprised:
        fight.reads_bookkeeping()
    surprised = (
        target.surprised and fight.encounter.round <= 1 and fight.encounter.phase is not Phase.EXPLORING
    )
    return surprised or fight.entity(target).down or is_unseen(fight, attacker, target)


def in_plain_view(fight: Fight, combatant: Combatant, observer: Combatant) -> bool:
    """Whether the map leaves it nothing to hide behind: no cover, poor light or obscuring ground."""
    board, eye, place = fight.board, fight.footprint(observer), fight.footprint(combatant)
    if not (board and eye and place and has_eyes_for(fight, observer, combatant)):
        return False
    lit = light_for(fight, observer, place) is Light.BRIGHT and not board.obscuring.issuperset(place.squares)
    return lit and sees(fight, observer, place) and board.cover(eye, board.body(place)) is Cover.NONE


@cached
def party_viewers(fight: Fight) -> list[Viewer]:
    """Those of the party who are on the map."""
    party = (each for each in fight.combatants if each.side is Side.PARTY)
    return [Viewer(place, _senses(fight, each)) for each in party if (place := fight.footprint(each))]


@cached
def party_sight(fight: Fight) -> Mask:
    """The squares in which the party would see a creature now."""
    board = fight.board
    return _seen_by_any(board, lighting(fight, board), party_viewers(fight), faces=False) if board else 0


def squares_the_party_sees(fight: Fight) -> Mask:
    """Its sight, with the rock and smoke that bound it."""
    board = fight.board
    return _seen_by_any(board, lighting(fight, board), party_viewers(fight), faces=True) if board else 0


def squares_seen_along(fight: Fight, walker: Combatant, squares: Iterable[Square]) -> Mask:
    """What the party sees while one of them walks these squares, with whatever light it carries."""
    board, senses, seen = fight.board, _senses(fight, walker), 0
    if board and senses and walker.side is Side.PARTY:
        for square in squares:
            viewers = [
                *party_viewers(fight),
                Viewer(Footprint(*square, fight.sheet(walker).size.squares), senses),
            ]
            seen |= _seen_by_any(board, lighting_from(fight, board, walker, square), viewers, faces=True)
    return seen


def shown_to_players(fight: Fight, combatant: Combatant) -> bool:
    """Whether the players know where it is."""
    return (
        known_to_players(fight, combatant)
        and not _out_of_sight(fight, combatant)
        and not _unseen_by_party(fight, combatant)
    )


@cached
def seen_by_players(fight: Fight) -> frozenset[Id]:
    return frozenset(each.id for each in fight.combatants if shown_to_players(fight, each))


def watched_by_players(fight: Fight, place: Footprint) -> bool:
    """Whether they would see a creature that passed here."""
    encounter, squares = fight.encounter, mask_around(place)
    if party_viewers(fight) and fight.board and (encounter.fog or not fight.board.all_bright):
        squares &= party_sight(fight)
    return bool(squares & _revealed(fight) if encounter.fog else squares)


def clear_of_fog(fight: Fight, squares: Iterable[Square]) -> tuple[Square, ...]:
    """Those of the squares that the players have been shown."""
    return tuple(each for each in squares if not fight.encounter.fog or holds(_revealed(fight), each))


def known_to_players(fight: Fight, combatant: Combatant) -> bool:
    """Whether they may hear of it: it is not hidden by the GM, nor yet to arrive, nor under fog."""
    encounter = fight.encounter
    if _is_yet_to_arrive(fight, combatant):
        return False
    if combatant.hidden or combatant.side is Side.PARTY or not (encounter.fog and encounter.map_id):
        return not combatant.hidden
    place = fight.footprint(combatant)
    return place is not None and bool(mask_around(place) & _revealed(fight))


def escapes_the_players(fight: Fight, involved: Sequence[Combatant]) -> bool:
    """Whether the players miss what these do. A blow from the unseen is still felt."""
    if any(each.side is Side.PARTY for each in involved):
        return not all(known_to_players(fight, each) for each in involved)
    preparing = fight.encounter.phase is Phase.PREPARING  # The fog over a group may be yet to come.
    return any((preparing and x.group_name) or not shown_to_players(fight, x) for x in involved)


def _is_yet_to_arrive(fight: Fight, combatant: Combatant) -> bool:
    """Whether it waits in a wave, and has not been met in an earlier fight."""
    if not (combatant.waiting and combatant.group_name in fight.encounter.waves):
        return False
    hurt = fight.entity(combatant).hp < fight.sheet(combatant).max_hp.total
    return not (hurt or combatant.recent or (combatant.side is Side.NEUTRAL and combatant.was_foe))


def _out_of_sight(fight: Fight, combatant: Combatant) -> bool:
    """Whether it stands where the fog has lifted, but the party is not looking now."""
    if not fight.encounter.fog or combatant.side is Side.PARTY or not party_viewers(fight):
        return False
    place = fight.footprint(combatant)
    return place is not None and not mask_around(place) & party_sight(fight)


def _senses(fight: Fight, viewer: Combatant) -> Senses | None:
    return None if fight.entity(viewer).down or is_blind(fight, viewer) else senses_of(fight.sheet(viewer))


def _seen_by_any(board: Board, light: Lighting, viewers: Iterable[Viewer], *, faces: bool) -> Mask:
    found = 0
    for place, senses in viewers:
        if senses:
            view = view_from(board, place)
            seen = view.squares & not_dark_to(light, senses, place)
            found |= seen | view.faces & grown(seen) if faces else seen
    return found


def _unseen_by_party(fight: Fight, combatant: Combatant) -> bool:
    watchers = () if combatant.side is Side.PARTY else _party_awake(fight)
    return bool(watchers) and all(is_unseen(fight, combatant, each) for each in watchers)


@cached
def _party_awake(fight: Fight) -> list[Combatant]:
    return [each for each in fight.combatants if each.side is Side.PARTY and not fight.entity(each).down]


@cached
def _revealed(fight: Fight) -> Mask:
    return mask_of_runs(fight.encounter.revealed)
