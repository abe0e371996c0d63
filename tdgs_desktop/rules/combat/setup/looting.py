"""Sharing out what is in a container or on a body."""

from collections.abc import Mapping
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.possessions import holder_of, possession_name, receive, set_purse
from tdgs_desktop.rules.combat.setup.finishing import Loot, hand_out, log_loot, loot
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.maps.containers import coin_in, contents_left, set_left
from tdgs_desktop.rules.maps.doors import unlock
from tdgs_desktop.rules.maps.things import set_state, thing_of
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.things import Container

LEAVE = ""  # In place of a taker: it stays where it is.


def takers(fight: Fight) -> list[Entity]:
    party = (fight.entity(each) for each in fight.combatants if each.side is Side.PARTY)
    return [each for each in party if each.is_player and not each.dead]


def is_body(fight: Fight, combatant_id: Id) -> bool:
    """Whether it has fallen with something to take, and the fight is over."""
    return fight.encounter.phase is Phase.EXPLORING and bool(loot_in(fight, combatant_id))


def loot_in(fight: Fight, id: Id) -> list[Loot]:
    """What a container holds, or a fallen combatant carries."""
    encounter = fight.encounter
    if id in encounter.members:
        return loot(fight, [fight.combatant(id)])
    container = thing_of(encounter, Container, id)
    found = [
        Loot(id, x.id, possession_name(fight.campaign, x), x.quantity)
        for x in contents_left(encounter, container)
    ]
    return found + ([Loot(id, None, "Coin", coin)] if (coin := coin_in(encounter, container)) else [])


def share_out(draft: Draft, encounter_id: Id, id: Id, chosen: Mapping[Id | None, Id]) -> None:
    """Empties a container or a body. `chosen` has the taker of a possession, or under None of the coin.

    Any other item goes to the stash, and the coin is split evenly, with what is over for the stash.
    """
    fight = open_fight(draft, encounter_id)
    if fight.encounter.phase is Phase.PREPARING:
        raise Refusal("Nothing can be taken before play begins.")
    if fight.encounter.rehearsal:
        raise Refusal("Nothing is kept from a rehearsal.")
    taken, party = list[tuple[Loot, Id]](), takers(fight)
    for piece in loot_in(fight, id):
        if piece.possession_id or None in chosen or not party:
            taken.append((piece, chosen.get(piece.possession_id, STASH_ID)))
        else:
            part, over = divmod(piece.quantity, len(party))
            taken += ((replace(piece, quantity=part), each.id) for each in party)
            taken.append((replace(piece, quantity=over), STASH_ID))
    if not (taken := [(piece, taker) for piece, taker in taken if piece.quantity and taker != LEAVE]):
        raise Refusal("There is nothing to take.")
    if id in fight.encounter.members:
        hand_out(draft, taken)
    else:
        _take(draft, fight, thing_of(fight.encounter, Container, id), taken)


def _take(draft: Draft, fight: Fight, container: Container, taken: list[tuple[Loot, Id]]) -> None:
    encounter = fight.encounter
    unlock(draft, encounter.id, container)
    set_state(draft, encounter.id, container.id, hidden=False)
    contents = {each.id: each for each in contents_left(encounter, container)}
    for piece, taker_id in taken:
        if piece.possession_id:
            receive(draft, taker_id, replace(contents[piece.possession_id], id=draft.new_id()))
        else:
            set_purse(draft, taker_id, holder_of(draft.campaign, taker_id).purse + piece.quantity)
        set_left(draft, encounter.id, container.id, piece.possession_id, 0)
    log_loot(draft, taken)
