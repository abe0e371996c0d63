"""The order as the players are shown it, and the dice that they are asked for."""

from collections.abc import Iterable
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.words import name_and_number
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.encounter_view import EncounterView, Token

OrderRow = tuple[Token, ...]  # One creature, or a group that shares a turn.


class TurnOrder(NamedTuple):
    now: OrderRow = ()
    # The first is next. At the end of a round, those of the next, if known.
    to_come: tuple[OrderRow, ...] = ()
    others: tuple[OrderRow, ...] = ()  # Those who have acted or are down; outside a fight, everyone.


class DiceWanted(NamedTuple):
    roller: Token
    dice: tuple[str, ...]


def turn_order(fight: Fight, view: EncounterView) -> TurnOrder:
    """The rows of a players' view. Dead foes have none."""
    places: dict[Id, list[Token]] = {}
    for token in view.tokens:
        if not (token.waiting or (token.dead and token.side is not Side.PARTY)):
            places.setdefault(fight.combatant(token.id).place_id, []).append(token)
    rows = [tuple(each) for each in places.values()]
    now = next((row for row in rows if any(each.current for each in row)), ())
    to_come = [
        row
        for row in rows
        if view.round and row != now and any(not (x.down or x.id in fight.encounter.acted) for x in row)
    ]
    to_come.sort(key=lambda row: fight.combatant(row[0].id).deferred)
    if now and not to_come and not structure_of(fight).rolls_each_round:
        to_come = [row for row in rows if row != now and not all(each.down for each in row)]
    return TurnOrder(now, tuple(to_come), tuple(row for row in rows if row != now and row not in to_come))


def row_name(row: OrderRow) -> str:
    """Such as `Goblin × 4`."""
    kinds = dict.fromkeys(name_and_number(each.name)[0] for each in row)
    return row[0].name if len(row) == 1 else f"{', '.join(kinds)} × {len(row)}"


def dice_wanted(fight: Fight, view: EncounterView, due: Iterable[RollRequest]) -> tuple[DiceWanted, ...]:
    """The dice due from the party. What each is for, and how often, could tell of an unseen target."""
    party = {fight.combatant(x.id).entity_id: x for x in view.tokens if x.side is Side.PARTY}
    wanted: dict[Id, dict[str, None]] = {}
    for request in due:
        if request.roller_id in party:
            wanted.setdefault(request.roller_id, {})[str(request.expression.dice_only)] = None
    return tuple(DiceWanted(party[id], tuple(dice)) for id, dice in wanted.items())
