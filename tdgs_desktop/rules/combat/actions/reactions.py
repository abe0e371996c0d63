"""Who may answer the action or move that is waiting, and with what."""

from collections.abc import Iterator

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.perception import is_hidden_from
from tdgs_desktop.rules.battlefield.position import CLOSE
from tdgs_desktop.rules.combat.actions.availability import availability, imperilled, prepare, targets_of
from tdgs_desktop.rules.combat.actions.options import DODGE, ActionOption, option_for
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.costs.paying import Cost, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import MENTAL_STATS
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant, PendingAction
from tdgs_desktop.rules.model.outcomes import Negate
from tdgs_desktop.rules.model.use import Range, Trigger
from tdgs_desktop.rules.sheet.actions import actions_of, actions_timed, harms, timings_of

_FOR_OTHERS = (Trigger.SPELL, Trigger.ALLY_ATTACKED)


class ReactionOffer(Frozen):
    """An Interrupt, defence or opportunity attack that someone may answer with now."""

    declaration: Declaration
    against: Id
    name: str
    kind: ActionKind
    cost: Cost


@cached
def offers(fight: Fight) -> list[ReactionOffer]:
    """The reactions that fit the pending action and can be paid for."""
    pending = fight.encounter.pending[-1] if fight.encounter.pending else None
    if pending is None or pending.declined or not fight.encounter.running:
        return []
    found = _opportunities(fight, pending) if pending.mover_id else _interrupts(fight, pending)
    return [each for each in found if (each.declaration.actor_id, each.against) not in pending.answered]


def may_be_answered(fight: Fight, pending: PendingAction) -> bool:
    """False only if `offers` would find nothing."""
    return bool(pending.threats) or any(_is_watched(fight, each) for each in pending.declarations)


def opportunity_weapons(fight: Fight, enemy: Combatant, mover: Combatant) -> list[ActionOption]:
    """What it could strike with, if the mover left its reach."""
    if is_hidden_from(mover, enemy):
        return []
    if enemy.waiting:
        return []
    actions = actions_of(fight.sheet(enemy)).values()
    weapons = [each for each in actions if each.is_weapon and each.use.action is BaseAction.MELEE]
    # The last is bare hands, which only the unarmed are offered.
    choices = (ActionOption(action, ActionKind.OPPORTUNITY) for action in weapons[:-1] or weapons)
    return [each for each in choices if not availability(fight, enemy, each, [mover.entity_id]).problems]


def _opportunities(fight: Fight, pending: PendingAction) -> Iterator[ReactionOffer]:
    members = fight.encounter.members
    if pending.mover_id in members and not fight.entity(mover := fight.combatant(pending.mover_id)).down:
        for enemy in (fight.combatant(id) for id in pending.threats if id in members):
            for option in opportunity_weapons(fight, enemy, mover) if enemy.offer_reactions else ():
                yield from _offer(fight, enemy, option, mover, [])


def _interrupts(fight: Fight, pending: PendingAction) -> Iterator[ReactionOffer]:
    for declaration in pending.declarations:
        if (
            not _is_watched(fight, declaration)
            or declaration.actor_id in pending.negated
            or not present(fight, declaration)
        ):
            continue
        try:
            attempt = prepare(fight, declaration)[1]
        except Refusal:
            continue
        is_attack = attempt.use.rolled and attempt.harmful
        caught = targets_of(attempt) if attempt.area else attempt.listed
        attacked = [each for each in caught if is_attack and each.id != attempt.actor.id]
        nearby = _bystanders_at_risk(attempt, attacked) if is_attack else []
        for each in map(fight.combatant, able_to_react(fight, Timing.INTERRUPT)):
            for action in actions_timed(fight.sheet(each), Timing.INTERRUPT):
                # A bystander may answer for itself, but cannot stop a shot that is aimed at another.
                stops = any(isinstance(outcome, Negate) for outcome in action.use.outcomes)
                for_itself = each in nearby and not stops and action.use.trigger not in _FOR_OTHERS
                if _triggers(
                    action.use.trigger, attempt, each, at_risk := [each] if for_itself else attacked
                ):
                    yield from _offer(
                        fight, each, ActionOption(action, ActionKind.INTERRUPT), attempt.actor, at_risk
                    )
        for each in attacked + nearby if attempt.use.theirs not in (None, *MENTAL_STATS) else ():
            if each.offer_reactions and (dodge := option_for(fight, each, DODGE)):
                yield from _offer(fight, each, dodge, attempt.actor, attacked)


def _bystanders_at_risk(attempt: ActionAttempt, attacked: list[Combatant]) -> list[Combatant]:
    """The others whose defence counts: those beside a splash, and under a throw whose area rolls."""
    rolled_against = attempt.splashes or (attempt.thrown and attempt.use.area_rolls and not attempt.use.fuse)
    near = imperilled(attempt) if rolled_against else []
    return [each for each in near if each not in attacked and each.id != attempt.actor.id]


@placeless
def able_to_react(fight: Fight, timing: Timing) -> list[Id]:
    """Those who have an Interrupt, or an Instant, and are to be offered it."""
    return [x.id for x in fight.fighting if x.offer_reactions and timing in timings_of(fight.sheet(x))]


def _is_watched(fight: Fight, declaration: Declaration) -> bool:
    """Whether anyone might react, as a quick first test: most Interrupts answer only what is aimed at one."""
    watchers, for_others = _watchers(fight)
    if for_others or structure_of(fight).has_dodge or not watchers.isdisjoint(declaration.aim.targets):
        return True
    actor = fight.campaign.combatants.get(declaration.actor_id)
    action = actions_of(fight.sheet(actor)).get(declaration.action_key) if actor else None
    return bool(watchers and action and action.use.splash)


@placeless
def _watchers(fight: Fight) -> tuple[set[Id], bool]:
    """Those who have an Interrupt, and whether any of those answers what is aimed at another."""
    ids = able_to_react(fight, Timing.INTERRUPT)
    actions = (x for id in ids for x in actions_timed(fight.sheet(fight.combatant(id)), Timing.INTERRUPT))
    return set(ids), any(each.use.trigger in _FOR_OTHERS for each in actions)


def present(fight: Fight, declaration: Declaration) -> bool:
    members = fight.encounter.members
    return declaration.actor_id in members and all(map(members.__contains__, declaration.aim.targets))


def _triggers(
    trigger: Trigger, attempt: ActionAttempt, watcher: Combatant, attacked: list[Combatant]
) -> bool:
    if trigger is Trigger.SPELL:
        return attempt.action.is_spell and watcher.side.hostile_to(attempt.actor.side)
    # An area can be stopped as it is cast, but not parried as it lands.
    if attempt.use.area or watcher.id == attempt.actor.id:
        return False
    if trigger is Trigger.ALLY_ATTACKED:
        return any(each.side is watcher.side for each in attacked)
    close = attempt.use.range in CLOSE
    fits = {Trigger.MELEE: close, Trigger.RANGED: not close}.get(trigger, True)
    return fits and attempt.use.theirs not in MENTAL_STATS and watcher in attacked


def _offer(
    fight: Fight, answerer: Combatant, option: ActionOption, against: Combatant, attacked: list[Combatant]
) -> Iterator[ReactionOffer]:
    """The offer, if it can be made. What rolls or harms aims at the attacker; a defence, at its ward."""
    use = option.action.use
    targets: tuple[Id, ...] = (against.id,)
    at_attacker = use.rolled or harms(fight.campaign, option.action)
    if use.range is Range.SELF and (use.area or not at_attacker):
        targets = ()
    elif not (at_attacker or use.trigger is Trigger.SPELL):
        targets = tuple(each.id for each in attacked if each.side is answerer.side)[:1]
    declaration = Declaration(answerer.id, option.action.key, Aim(targets=targets))
    price = availability(fight, answerer, option, [against.entity_id])
    if not price.problems and not prepare(fight, declaration)[1].problems:
        yield ReactionOffer(declaration, against.id, option.action.name, option.kind, price.cost)
