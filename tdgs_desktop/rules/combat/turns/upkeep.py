"""What time does to a creature: pulses at the start of a round, and countdowns at the end of its turn."""

from dataclasses import replace
from itertools import chain
from typing import TypeVar, cast

from tdgs_desktop.rules.characters.conditions import end_conditions
from tdgs_desktop.rules.characters.cooldowns import reset_cooldowns
from tdgs_desktop.rules.characters.health import deal_damage, heal, knock_out
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts, Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.damage import DamageRoll
from tdgs_desktop.rules.model.effects import ExtraAction, GrantAbility, OngoingDamage, Regeneration
from tdgs_desktop.rules.model.entity import ActiveCondition, Learned
from tdgs_desktop.rules.model.entries import Ability, Condition
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.sheet import sheet_of

Timed = TypeVar("Timed", ActiveCondition, Learned)


def at_round_start(draft: Draft, entity_id: Id) -> None:
    entity = draft.entity(entity_id)
    if entity.spent or entity.fired:
        reset_cooldowns(draft, entity_id, Cooldown.ROUND)
    sheet = sheet_of(draft.campaign, entity)
    for each in sheet.effects(OngoingDamage):
        if amount := _strength(each.condition, each.effect.amount) * each.stacks:
            deal_damage(
                draft,
                entity_id,
                DamageRoll({each.effect.damage_type: amount}),
                cause=each.source,
                ongoing=True,
            )
    rates = [(_strength(x.condition, x.effect.percent), x.source) for x in sheet.effects(Regeneration)]
    if rates and 0 < draft.entity(entity_id).hp < sheet.max_hp.total:
        heal(draft, entity_id, *max(rates))
    _count_conditions(draft, entity_id, pulsing=True)


def at_turn_end(draft: Draft, entity_id: Id) -> None:
    _count_conditions(draft, entity_id, pulsing=False)
    entity = draft.entity(entity_id)
    if any(_in_rounds(each.duration) for each in entity.learned):
        learned = [
            _counted(
                replace(x, fresh=False) if x.fresh and _lends_actions(draft.campaign, x.ability_id) else x
            )
            for x in entity.learned
        ]
        draft.change_entity(entity_id, learned=tuple(each for each in learned if not _over(each.duration)))
        for name in (draft.campaign.library[x.ability_id].name for x in learned if _over(x.duration)):
            draft.log(SimpleEvent(EventKind.ABILITY_EXPIRED, entity.ref, name=name))
    if entity.last_stand:
        entity = draft.change_entity(entity_id, last_stand=entity.last_stand - 1)
        if (
            not (entity.last_stand or entity.down)
            and entity.hp <= sheet_of(draft.campaign, entity).knockout.total
        ):
            knock_out(draft, entity_id)


def _count_conditions(draft: Draft, entity_id: Id, *, pulsing: bool) -> None:
    """Counts durations down: damage and healing over time by their pulses, and the rest by turns."""

    def counted(active: ActiveCondition) -> ActiveCondition:
        effects = draft.campaign.entry(Condition, active.condition_id).effects
        pulses = any(
            isinstance(each, Regeneration)
            or (isinstance(each, OngoingDamage) and _strength(active, each.amount))
            for each in effects
        )
        if pulses != pulsing:
            return active
        at_once = pulses or _lends_actions(draft.campaign, active.condition_id)
        return _counted(replace(active, fresh=False) if at_once else active)

    conditions = draft.entity(entity_id).conditions
    if any(_in_rounds(active.duration) for active in conditions):
        draft.change_entity(entity_id, conditions=tuple(map(counted, conditions)))
        end_conditions(draft, entity_id, lambda active: _over(active.duration))


def _lends_actions(campaign: Campaign, entry_id: Id) -> bool:
    """Whether it gives extra actions. The turn in which it comes has them, and so counts against it."""
    effects = cast(Ability | Condition, campaign.library[entry_id]).effects
    granted = (campaign.entry(Ability, x.ability_id).effects for x in effects if isinstance(x, GrantAbility))
    extras = (each for each in chain(effects, *granted) if isinstance(each, ExtraAction))
    # An extra defence is of use only after the turn.
    return any(each.count > 0 and each.pool not in (Pool.REACTION, Pool.DEFENSIVE) for each in extras)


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
