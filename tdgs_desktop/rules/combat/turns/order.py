"""Who goes first: initiative where it is rolled, then REF, then LUK, then coins."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import TypeVar

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import shown_to_players
from tdgs_desktop.rules.combat.costs.paying import structure_of
from tdgs_desktop.rules.combat.turns.exploring import clear_last_fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import COIN
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import InitiativeRolled, SimpleEvent
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.sheet import Sheet

T = TypeVar("T")


def places(combatants: Iterable[Combatant]) -> list[list[Combatant]]:
    """The places in the order, each one combatant or a group."""
    grouped: dict[Id, list[Combatant]] = {}
    for each in combatants:
        grouped.setdefault(each.place_id, []).append(each)
    return list(grouped.values())


def set_order(draft: Draft, encounter_id: Id, *, reroll: bool = False) -> None:
    """Sort everyone, rolling for those who have no initiative yet."""
    fight = open_fight(draft, encounter_id)
    if fight.encounter.round and not fight.encounter.running:  # Format 1 kept a fight's order after its end.
        clear_last_fight(draft, encounter_id)
        fight = open_fight(draft, encounter_id)
    if not fight.fighting:
        raise Refusal("Add someone to the encounter first.")
    _roll_initiative(draft, fight, reroll)
    order = _natural(draft, encounter_id)
    if fixed := [id for id in fight.encounter.fixed_order if id in order]:
        order = _merged(fixed, order)
    change_encounter(draft, encounter_id, order=with_summons(open_fight(draft, encounter_id), order))


def join_order(draft: Draft, encounter_id: Id) -> None:
    """Give newcomers their place among those still to act, so that nobody gains or loses a turn.

    One who is summoned has no turn until the next round.
    """
    fight = open_fight(draft, encounter_id)
    encounter = fight.encounter
    if encounter.running or (encounter.order and not encounter.round):
        _roll_initiative(draft, fight, reroll=False)
        over = {*encounter.acted, *encounter.active}
        order = [id for id in encounter.order if not _summoner(fight, fight.combatant(id))]
        start = max((n + 1 for n, id in enumerate(order) if id in over), default=0)
        rest = [id for id in _natural(draft, encounter_id) if id not in order[:start]]
        order[start:] = _merged(order[start:], rest)
        called = (x.id for x in fight.fighting if x.summoned and x.id not in (*encounter.order, *over))
        acted = (*encounter.acted, *called)
        change_encounter(draft, encounter_id, order=with_summons(fight, order), acted=acted)


def move_in_order(draft: Draft, combatant_id: Id, before: Id | None) -> None:
    """Moves a combatant in the order. That holds in later rounds, unless each has its own initiative."""
    fight = fight_of(draft, combatant_id)
    if not fight.encounter.order:
        set_order(draft, fight.encounter.id)
        fight = fight_of(draft, combatant_id)
    if (mover := fight.combatant(combatant_id)).waiting:
        raise Refusal(f"{fight.name(mover)} is not in this fight, and has no place in the order.")
    order = shifted(fight, [each.id for each in fight.fighting if each.place_id == mover.place_id], before)
    fixed = () if structure_of(fight).rolls_each_round else order
    change_encounter(draft, fight.encounter.id, order=order, fixed_order=fixed)
    draft.log(SimpleEvent(EventKind.REORDERED, fight.ref(mover)))


def restore_order(draft: Draft, encounter_id: Id) -> None:
    change_encounter(draft, encounter_id, fixed_order=())
    set_order(draft, encounter_id)
    draft.log(SimpleEvent(EventKind.ORDER_RESTORED))


def with_summons(fight: Fight, ids: Sequence[Id]) -> tuple[Id, ...]:
    """These combatants, with each place followed by the creatures that its members have summoned."""
    summons = [
        each for each in fight.fighting if each.summoned and _summoner(fight, each) and each.id not in ids
    ]
    if not summons:
        return tuple(ids)
    order: list[Id] = []
    for _, members in groupby(ids, key=lambda id: fight.combatant(id).place_id):
        place = list(members)
        order += (*place, *with_summons(fight, [x.id for x in summons if _summoner(fight, x) in place]))
    return tuple(order)


def shifted(fight: Fight, moving: Sequence[Id], before: Id | None) -> tuple[Id, ...]:
    """The order with `moving` and their summons put before the place of `before`, or last."""
    moving = with_summons(fight, moving)
    if before in moving:
        return fight.encounter.order
    rest = [id for id in fight.encounter.order if id not in moving]
    mark = fight.combatant(before).place_id if before else None
    at = next((n for n, id in enumerate(rest) if fight.combatant(id).place_id == mark), len(rest))
    return (*rest[:at], *moving, *rest[at:])


def _merged(kept: list[Id], natural: list[Id]) -> list[Id]:
    """`kept` as it is, with the rest of `natural` each put before the first that it outranks."""
    rank, known, order = {id: n for n, id in enumerate(natural)}, set(kept), list(kept)
    for id in natural:
        if id not in known:
            order.insert(next((n for n, other in enumerate(order) if rank[other] > rank[id]), len(order)), id)
    return order


def _able(fight: Fight, place: list[Combatant]) -> list[Combatant]:
    """Those who set a place: its members who can act; failing them, the living; failing them, all."""
    if len(place) == 1:
        return place
    able = [each for each in place if not unable_to_act(fight.sheet(each), fight.entity(each))]
    return able or [each for each in place if not fight.entity(each).dead] or place


def _usual(fight: Fight, place: list[Combatant], figure: Callable[[Combatant], T]) -> T:
    """The figure that most of those who set a place have, so that one member's state does not move all."""
    if len(place) == 1:
        return figure(place[0])
    figures = list(map(figure, _able(fight, place)))
    return max(figures, key=figures.count)


def _set_apart(draft: Draft, fight: Fight, reroll: bool) -> None:
    """Marks those who are about to roll other dice than their group does."""
    dice = partial(structure_of(fight).initiative, fight)
    for group in dict.fromkeys(each.group for each in fight.fighting if each.group):
        members = [each for each in fight.fighting if each.group == group]
        if reroll or any(each.initiative is None for each in members):
            usual = _usual(fight, members, dice)
            for each in members:
                apart = not (each.summoned or fight.entity(each).dead) and dice(each) != usual
                if apart != each.apart:
                    change_combatant(draft, each.id, apart=apart)


def _roll_initiative(draft: Draft, fight: Fight, reroll: bool) -> None:
    structure, due = structure_of(fight), []
    if not structure.rolls_initiative and all(each.initiative is None for each in fight.fighting):
        return
    if structure.rolls_each_round:
        _set_apart(draft, fight, reroll)
        fight = open_fight(draft, fight.encounter.id)
    for place in places(each for each in fight.fighting if not _summoner(fight, each)):
        leader = _able(fight, place)[0]
        if not fight.entity(leader).dead and (reroll or place[0].initiative is None):
            dice = _usual(fight, place, partial(structure.initiative, fight))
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
        seen = any(shown_to_players(fight, each) for place, _, _ in due for each in place)
        draft.log(InitiativeRolled(tuple(rolls), secret=not seen))


def _natural(draft: Draft, encounter_id: Id) -> list[Id]:
    """Everyone in order, but for the summoned, who have no place of their own."""
    fight = open_fight(draft, encounter_id)

    def speed(combatant: Combatant) -> tuple[int, int]:
        return _speed(fight.sheet(combatant))

    def rank(place: list[Combatant]) -> tuple[int, int, int]:
        return -(place[0].initiative or 0), *_usual(fight, place, speed)

    ties: dict[tuple[int, int, int], list[list[Combatant]]] = {}
    for place in places([x for x in fight.fighting if not (x.summoned and _summoner(fight, x))]):
        ties.setdefault(rank(place), []).append(place)
    return [each.id for key in sorted(ties) for place in _by_coins(draft, ties[key], 0) for each in place]


@cached
def _speed(sheet: Sheet) -> tuple[int, int]:
    return -sheet.apparent(Stat.REF).total, -sheet.luck


def _summoner(fight: Fight, combatant: Combatant) -> Id | None:
    by_id = combatant.summoned.by_id if combatant.summoned else None
    return by_id if by_id and by_id in fight.encounter.members else None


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
