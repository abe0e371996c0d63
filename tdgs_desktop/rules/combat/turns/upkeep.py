"""What time does to a creature: pulses at the start of a round, and countdowns at the end of its turn."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from tdgs_desktop.rules.characters.conditions import end_conditions
from tdgs_desktop.rules.characters.cooldowns import reset_cooldowns
from tdgs_desktop.rules.characters.health import deal_damage, heal, knock_out
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import OngoingDamage, Regeneration
from tdgs_desktop.rules.model.entity import ActiveCondition, Learned
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.extra_actions import defences_lent, lends_actions
from tdgs_desktop.rules.sheet.sheet import sheet_of

Timed = TypeVar("Timed", ActiveCondition, Learned)


def at_round_start(draft: Draft, entity_id: Id) -> None:
    entity = draft.entity(entity_id)
    if entity.spent or entity.fired:
        reset_cooldowns(draft, entity_id, Cooldown.ROUND)
    sheet = draft.sheet(entity_id)
    ongoing, regenerating = sheet.effects(OngoingDamage), sheet.effects(Regeneration)
    if not (sheet.counts_rounds or ongoing or regenerating):
        return
    for each in ongoing:
        if amount := _strength(each.condition, each.effect.amount) * each.stacks:
            deal_damage(
                draft,
                entity_id,
                DamageRoll({each.effect.damage_type: amount}),
                cause=each.source,
                ongoing=True,
            )
    rates = [(_strength(x.condition, x.effect.percent), x.source) for x in regenerating]
    if rates and 0 < draft.entity(entity_id).hp < sheet.max_hp.total:
        heal(draft, entity_id, *max(rates))
    _count_conditions(
        draft, entity_id, lambda x: _counted(replace(x, fresh=False)) if _pulses(draft.campaign, x) else x
    )


def at_refill(draft: Draft, entity_id: Id, left: Mapping[Pool, int]) -> None:
    """Counts a round of each newly lent defence that has been spent, so that the refill does not repeat it.

    `left` is what each pool that refills still held.
    """

    def counted(timed: Timed) -> Timed:
        lent = defences_lent(draft.campaign, _entry_id(timed)) if timed.fresh else None
        if not lent:
            return timed
        spent = any(left.get(pool, count) < count for pool, count in lent.items())
        timed = replace(timed, fresh=False)
        return _counted(timed) if spent and not _pulses(draft.campaign, timed) else timed

    _count_conditions(draft, entity_id, counted)
    _count_loans(draft, entity_id, counted)


def at_turn_end(draft: Draft, entity_id: Id) -> None:
    def counted(timed: Timed) -> Timed:
        id = _entry_id(timed)
        if _pulses(draft.campaign, timed) or (timed.fresh and defences_lent(draft.campaign, id)):
            return timed
        return _counted(replace(timed, fresh=False) if lends_actions(draft.campaign, id) else timed)

    if draft.sheet(entity_id).counts_rounds:
        _count_conditions(draft, entity_id, counted)
        _count_loans(draft, entity_id, counted)
    entity = draft.entity(entity_id)
    if entity.last_stand:
        entity = draft.change_entity(entity_id, last_stand=entity.last_stand - 1)
        if (
            not (entity.last_stand or entity.down)
            and entity.hp <= sheet_of(draft.campaign, entity).knockout.total
        ):
            knock_out(draft, entity_id)


def _count_conditions(
    draft: Draft, entity_id: Id, counted: Callable[[ActiveCondition], ActiveCondition]
) -> None:
    conditions = draft.entity(entity_id).conditions
    if any(_in_rounds(active.duration) for active in conditions):
        if (now := tuple(map(counted, conditions))) != conditions:
            draft.change_entity(entity_id, conditions=now)
        end_conditions(draft, entity_id, lambda active: _over(active.duration))


def _count_loans(draft: Draft, entity_id: Id, counted: Callable[[Learned], Learned]) -> None:
    entity = draft.entity(entity_id)
    if any(_in_rounds(each.duration) for each in entity.learned):
        learned = list(map(counted, entity.learned))
        if (kept := tuple(each for each in learned if not _over(each.duration))) != entity.learned:
            draft.change_entity(entity_id, learned=kept)
        for name in (draft.campaign.library[x.ability_id].name for x in learned if _over(x.duration)):
            draft.log(SimpleEvent(EventKind.ABILITY_EXPIRED, entity.ref, name=name))


def _entry_id(timed: ActiveCondition | Learned) -> Id:
    return timed.ability_id if isinstance(timed, Learned) else timed.condition_id


def _pulses(campaign: Campaign, timed: ActiveCondition | Learned) -> bool:
    """Whether it is damage or healing over time, which is counted by its pulses and not by turns."""
    return isinstance(timed, ActiveCondition) and any(
        isinstance(each, Regeneration) or (isinstance(each, OngoingDamage) and _strength(timed, each.amount))
        for each in campaign.entry(Condition, timed.condition_id).effects
    )


def _counted(timed: Timed) -> Timed:
    if timed.duration is None or not _in_rounds(timed.duration):
        return timed
    if timed.fresh:
        return replace(timed, fresh=False)
    return replace(timed, duration=Duration(Lasts.ROUNDS, timed.duration.rounds - 1))


def _in_rounds(duration: Duration | None) -> bool:
    return duration is not None and duration.lasts is Lasts.ROUNDS


def _over(duration: Duration | None) -> bool:
    return duration is not None and duration.lasts is Lasts.ROUNDS and duration.rounds <= 0


def _strength(active: ActiveCondition | None, usual: int) -> int:
    return usual if active is None or active.strength is None else active.strength
