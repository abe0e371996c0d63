"""Who goes first: initiative where it is rolled, then REF, then LUK, then coins."""

from collections.abc import Iterable
from itertools import groupby

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import COIN
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import InitiativeRolled, SimpleEvent


def places(combatants: Iterable[Combatant]) -> list[list[Combatant]]:
    """The places in the order, each one combatant or a group. Its first member rolls for it."""
    grouped: dict[Id, list[Combatant]] = {}
    for each in combatants:
        grouped.setdefault(each.group or each.id, []).append(each)
    return list(grouped.values())


def set_order(draft: Draft, encounter_id: Id, *, reroll: bool = False) -> None:
    """Sort everyone, rolling for those who have no initiative yet."""
    fight = open_fight(draft, encounter_id)
    if not fight.combatants:
        raise Refusal("Add someone to the encounter first.")
    _roll_initiative(draft, fight, reroll)
    order = _natural(draft, encounter_id)
    if fixed := [id for id in fight.encounter.fixed_order if id in order]:
        order = _merged(fixed, order)
    change_encounter(draft, encounter_id, order=tuple(order))


def join_order(draft: Draft, encounter_id: Id) -> None:
    """Give newcomers their place among those still to act, so that nobody gains or loses a turn."""
    fight = open_fight(draft, encounter_id)
    encounter = fight.encounter
    if encounter.order or encounter.running:
        _roll_initiative(draft, fight, reroll=False)
        over = {*encounter.acted, *encounter.active}
        start = max((n + 1 for n, id in enumerate(encounter.order) if id in over), default=0)
        earlier = encounter.order[:start]
        rest = [id for id in _natural(draft, encounter_id) if id not in earlier]
        change_encounter(draft, encounter_id, order=(*earlier, *_merged(list(encounter.order[start:]), rest)))


def move_in_order(draft: Draft, combatant_id: Id, before: Id | None) -> None:
    """Moves a combatant in the order. That holds in later rounds, unless each has its own initiative."""
    fight = fight_of(draft, combatant_id)
    if not fight.encounter.order:
        set_order(draft, fight.encounter.id)
        fight = fight_of(draft, combatant_id)
    mover = fight.combatant(combatant_id)
    order = shifted(fight, [each.id for each in fight.combatants if _together(each, mover)], before)
    fixed = () if structure_of(fight).rolls_each_round else order
    change_encounter(draft, fight.encounter.id, order=order, fixed_order=fixed)
    draft.log(SimpleEvent(EventKind.REORDERED, fight.ref(mover)))


def restore_order(draft: Draft, encounter_id: Id) -> None:
    change_encounter(draft, encounter_id, fixed_order=())
    set_order(draft, encounter_id)
    draft.log(SimpleEvent(EventKind.ORDER_RESTORED))


def shifted(fight: Fight, moving: list[Id], before: Id | None) -> tuple[Id, ...]:
    """The order with `moving` put before the place of `before`, or last."""
    if before in moving:
        return fight.encounter.order
    rest = [id for id in fight.encounter.order if id not in moving]
    mark = fight.combatant(before) if before else None
    at = next((n for n, id in enumerate(rest) if mark and _together(fight.combatant(id), mark)), len(rest))
    return (*rest[:at], *moving, *rest[at:])


def _together(one: Combatant, other: Combatant) -> bool:
    return (one.group or one.id) == (other.group or other.id)


def _merged(kept: list[Id], natural: list[Id]) -> list[Id]:
    """`kept` as it is, with the rest of `natural` each put before the first that it outranks."""
    rank, known, order = {id: n for n, id in enumerate(natural)}, set(kept), list(kept)
    for id in natural:
        if id not in known:
            order.insert(next((n for n, other in enumerate(order) if rank[other] > rank[id]), len(order)), id)
    return order


def _roll_initiative(draft: Draft, fight: Fight, reroll: bool) -> None:
    due = []
    for place in places(fight.combatants):
        leader = next((each for each in place if not fight.entity(each).dead), None)
        if leader and (reroll or place[0].initiative is None):
            dice = structure_of(fight).initiative(fight, leader)
            due += [(place, leader, dice)] if dice else []
        elif any(each.initiative != place[0].initiative for each in place):
            for each in place:
                change_combatant(draft, each.id, initiative=place[0].initiative)
    totals = draft.dice.roll_all(
        [request(fight.entity(leader), "initiative", dice) for _, leader, dice in due]
    )
    for (place, _, _), total in zip(due, totals, strict=True):
        for each in place:
            change_combatant(draft, each.id, initiative=total, tie_breaks=())
    if due:
        rolls = ((fight.name(one), dice, total) for (_, one, dice), total in zip(due, totals, strict=True))
        draft.log(InitiativeRolled(tuple(rolls)))


def _natural(draft: Draft, encounter_id: Id) -> list[Id]:
    fight = open_fight(draft, encounter_id)

    def rank(place: list[Combatant]) -> tuple[int, int, int]:
        sheet = fight.sheet(place[0])
        return -(place[0].initiative or 0), -sheet.apparent(Stat.REF).total, -sheet.luck

    ranked = groupby(sorted(places(fight.combatants), key=rank), key=rank)
    return [each.id for _, tied in ranked for place in _by_coins(draft, list(tied), 0) for each in place]


def _by_coins(draft: Draft, tied: list[list[Combatant]], depth: int) -> list[list[Combatant]]:
    """Breaks a tie by coins: 2s go before 1s, and those still tied flip again. Earlier flips are kept."""
    if len(tied) < 2:
        return tied
    sides: dict[int, list[list[Combatant]]] = {2: [], 1: []}
    for place in tied:
        tie_breaks = draft.campaign.combatants[place[0].id].tie_breaks
        if len(tie_breaks) <= depth:
            tie_breaks += (draft.dice.roll(COIN),)
            change_combatant(draft, place[0].id, tie_breaks=tie_breaks)
        sides[tie_breaks[depth]].append(place)
    return [place for same in sides.values() for place in _by_coins(draft, same, depth + 1)]
