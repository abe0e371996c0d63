"""Everything that a combatant could do: its own actions, and the base actions open to all (Document 5)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.conditions import end_concentration, end_condition
from tdgs_desktop.rules.combat.actions import hiding, manoeuvres
from tdgs_desktop.rules.combat.actions.dispelling import dispel
from tdgs_desktop.rules.combat.actions.manoeuvres import Manoeuvre, unrolled
from tdgs_desktop.rules.combat.actions.switching import switch, switch_kind
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.costs.concentrating import keeping_kind, mark_kept
from tdgs_desktop.rules.combat.costs.paying import offered, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.base_actions import BaseAction, Category
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool, Timing
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Entrapment
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition, Concentration
from tdgs_desktop.rules.model.entries import Condition, ConditionRole, Ending
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.outcomes import Force, Guard, Inflict
from tdgs_desktop.rules.model.use import Range, Trigger, Use
from tdgs_desktop.rules.sheet.actions import Action, actions_in_play, actions_of, harms
from tdgs_desktop.rules.sheet.sheet import Sheet

Handler = Callable[[ActionAttempt], Manoeuvre]
DODGE, MOVE = "dodge", "Move"
OWN_BASE_ACTIONS = "This campaign’s"
CHECK = "check/"  # Before a base action, the key of its bare roll, which has no outcome.
_A = BaseAction
_BODILY, _MENTAL = Use(), Use(your_stat=Stat.WIS)
_ROLLED = (
    _A.PERSUADE,
    _A.DECEIVE,
    _A.INSIGHT,
    _A.RECALL,
    _A.IDENTIFY,
    _A.PICK_LOCK,
    _A.DISABLE_TRAP,
    _A.CLIMB,
)


class ActionOption(Frozen):
    """An action that a combatant can choose, with the kind by which it is priced."""

    action: Action
    kind: ActionKind
    group: str = ""  # The heading of a base action; empty for the combatant's own.
    handler: Handler | None = None  # In place of the usual roll and outcomes.


def option_for(fight: Fight, combatant: Combatant, key: str) -> ActionOption | None:
    if action := actions_of(fight.sheet(combatant)).get(key):
        return _own(action, action.is_attack or harms(fight.campaign, action))
    if key.startswith(CHECK):
        base = BaseAction(key.removeprefix(CHECK))
        check = Action(key, base, Use(base, rolled=True, range=Range.LONG))
        return _own(check, check.is_attack)
    if key == DODGE:
        bonus = structure_of(fight).dodge(fight.sheet(combatant))
        use = Use(outcomes=(Guard(defence=bonus),), trigger=Trigger.ATTACK)
        return (
            ActionOption(Action(DODGE, "Dodge", use, Timing.INTERRUPT), ActionKind.INTERRUPT)
            if bonus
            else None
        )
    found = chain(urgent_options(fight, combatant), _for_one(fight, combatant))
    return _for_everyone(fight.campaign).get(key) or next((x for x in found if x.action.key == key), None)


def own_options(fight: Fight, combatant: Combatant) -> list[ActionOption]:
    return [
        _own(action, harms(fight.campaign, action)) for action in actions_of(fight.sheet(combatant)).values()
    ]


def options(fight: Fight, combatant: Combatant) -> list[ActionOption]:
    base = (*_for_everyone(fight.campaign).values(), *_for_one(fight, combatant))
    return [*urgent_options(fight, combatant), *own_options(fight, combatant), *base]


def urgent_options(fight: Fight, combatant: Combatant) -> Iterator[ActionOption]:
    """Ways out of its conditions, and the upkeep of its concentrations."""
    entity = fight.entity(combatant)
    for active in entity.conditions:
        condition = fight.campaign.entry(Condition, active.condition_id)
        if any(isinstance(each, Entrapment) for each in condition.effects):
            if not combatant.struggled:
                handler = partial(manoeuvres.struggle, active=active)
                yield _way_out(
                    f"Struggle ({condition.name})",
                    active.id,
                    ActionKind.FREE,
                    handler,
                    Use(your_stat=condition.escape_stat),
                )
        elif condition.role is ConditionRole.GRAPPLED:
            yield _way_out(
                "Escape", active.id, ActionKind.OTHER, partial(manoeuvres.escape_grapple, active=active)
            )
        elif condition.role is ConditionRole.PRONE or Ending.ACTION in condition.ends_on:
            name = "Stand up" if condition.role is ConditionRole.PRONE else f"End {condition.name}"
            yield _way_out(name, active.id, ActionKind.OTHER, partial(_shake_off, active=active))
    for each in entity.concentrations:
        if not each.kept:
            yield _way_out(
                f"Keep up {each.name}",
                each.id,
                keeping_kind(entity, each.id),
                partial(_keep, kept=each),
                _MENTAL,
            )


def action_kind(action: Action, harmful: bool) -> ActionKind:
    """The kind by which one of a creature's own actions is priced."""
    if action.timing is Timing.ACTION:
        return ActionKind.HARM if harmful else ActionKind.OTHER
    if action.timing is Timing.INSTANT:
        return ActionKind.HARMFUL_INSTANT if harmful else ActionKind.INSTANT
    return ActionKind.INTERRUPT if action.timing is Timing.INTERRUPT else ActionKind.FREE


@cached
def _own(action: Action, harmful: bool) -> ActionOption:
    return ActionOption(action, action_kind(action, harmful), OWN_BASE_ACTIONS if action.own else "")


def _plain(
    name: str, kind: ActionKind, group: str, handler: Handler, reach: Range = Range.SELF, key: str = ""
) -> ActionOption:
    return ActionOption(Action(key or name, name, Use(range=reach)), kind, group, handler)


def _for_everyone(campaign: Campaign) -> dict[str, ActionOption]:
    """The base actions that are the same for all, by key."""
    memo, key = (
        campaign.library.memo,
        (_for_everyone, campaign.settings.technology, campaign.settings.psionics),
    )
    if key not in memo:
        memo[key] = {each.action.key: each for each in _same_for_all(campaign)}
    known: dict[str, ActionOption] = memo[key]
    return known


def _same_for_all(campaign: Campaign) -> Iterator[ActionOption]:
    by_role = {each.role: (Inflict(each.id),) for each in campaign.entries(Condition) if each.role}

    def rolled(
        action: BaseAction, name: str = "", handler: Handler | None = None, **fields: Any
    ) -> ActionOption:
        use = Use(action, rolled=True, range=Range.LONG if action.pairing.theirs else Range.SELF)
        use = replace(use, **fields)
        kind = ActionKind.HARM if action in (_A.GRAPPLE, _A.SHOVE, _A.DOMINATE) else ActionKind.OTHER
        return ActionOption(
            Action(name or action, name or action, use), kind, action.pairing.category, handler
        )

    yield rolled(
        _A.GRAPPLE,
        "",
        manoeuvres.grapple,
        range=Range.MELEE,
        outcomes=by_role.get(ConditionRole.GRAPPLED, ()),
    )
    yield rolled(_A.SHOVE, "Shove back", range=Range.MELEE, outcomes=(Force(),))
    yield rolled(_A.SHOVE, "Shove down", range=Range.MELEE, outcomes=by_role.get(ConditionRole.PRONE, ()))
    yield rolled(_A.HIDE, "", hiding.hide, range=Range.SELF)
    yield rolled(_A.SEARCH, "", hiding.search)
    yield rolled(_A.CHASE, "", manoeuvres.opposed_contest)
    yield rolled(_A.FLEE, "", manoeuvres.opposed_contest)
    yield rolled(_A.INTIMIDATE, outcomes=by_role.get(ConditionRole.FRIGHTENED, ()))
    yield from map(rolled, _ROLLED)
    yield rolled(_A.DISPEL_ARCANE, "", dispel, rolled=False)
    yield rolled(_A.DISPEL_DIVINE, "", dispel, rolled=False)
    optional = (Category.TECHNOLOGY, Category.PSIONIC)
    yield from (rolled(x) for x in actions_in_play(campaign.settings) if x.pairing.category in optional)
    for stat in (Stat.STR, Stat.CON, Stat.INT, Stat.WIS, Stat.CHA):
        use = Use(your_stat=stat, their_stat=stat, range=Range.LONG)
        yield ActionOption(
            Action(f"Contest of {stat}", f"Contest of {stat}", use),
            ActionKind.OTHER,
            "Contests",
            manoeuvres.opposed_contest,
        )

    yield _plain("Help", ActionKind.OTHER, Category.UTILITY, manoeuvres.give_help, Range.LONG)
    yield _plain("Free another", ActionKind.OTHER, Category.UTILITY, manoeuvres.free_neighbour, Range.MELEE)
    yield _plain(
        "Interact", ActionKind.INTERACT, Category.UTILITY, partial(unrolled, kind=EventKind.INTERACTED)
    )


def _for_one(fight: Fight, combatant: Combatant) -> Iterator[ActionOption]:
    """The base actions that depend on the combatant or the fight."""
    campaign = fight.campaign
    if fight.footprint(combatant) is None:
        yield _plain("Move", ActionKind.MOVE, Category.PHYSICAL, _cross_bands, key=MOVE)
        if offered(fight, ActionKind.STEP):
            yield _plain(
                "Step", ActionKind.STEP, Category.PHYSICAL, partial(unrolled, kind=EventKind.STEPPED)
            )
    if offered(fight, ActionKind.OPPORTUNITY):
        yield _plain("Disengage", ActionKind.MOVE, Category.PHYSICAL, _disengage)
    for held in fight.combatants:
        for active in fight.entity(held).conditions:
            if (
                active.source_id == combatant.entity_id
                and campaign.entry(Condition, active.condition_id).is_grip
            ):
                release = partial(_release, held_id=held.entity_id, active=active)
                name, key = f"Let go of {fight.name(held)}", f"release/{active.id}"
                yield _plain(name, ActionKind.FREE, Category.PHYSICAL, release, key=key)
    if offered(fight, ActionKind.TRADE) and fight.encounter.running:
        trade = Action("trade", "Trade for a Reaction", _MENTAL)
        yield ActionOption(trade, ActionKind.TRADE, Category.UTILITY, _trade)
    for each in fight.entity(combatant).concentrations:
        letting_go = Action(f"drop/{each.id}", f"Let go of {each.name}", _MENTAL)
        yield ActionOption(letting_go, ActionKind.FREE, Category.MENTAL, partial(_let_go, id=each.id))
    yield from _switches(fight.sheet(combatant))


@cached
def _switches(sheet: Sheet) -> list[ActionOption]:
    found = []
    for possession, item in sheet.gear:
        if item and item.slots:
            name = f"{'Put away' if possession.equipped else 'Equip'} {item.name}"
            kind, handler = (
                switch_kind(sheet, possession, item),
                partial(_switch, possession_id=possession.id),
            )
            found.append(_plain(name, kind, "Equipment", handler, key=f"switch/{possession.id}"))
    return found


def _way_out(name: str, id: Id, kind: ActionKind, handler: Handler, use: Use = _BODILY) -> ActionOption:
    return ActionOption(Action(f"end/{id}", name, use), kind, handler=handler)


def _shake_off(attempt: ActionAttempt, active: ActiveCondition) -> Manoeuvre:
    return Manoeuvre(lambda draft: end_condition(draft, attempt.entity.id, active.id))


def _release(attempt: ActionAttempt, held_id: Id, active: ActiveCondition) -> Manoeuvre:
    return Manoeuvre(lambda draft: end_condition(draft, held_id, active.id))


def _keep(attempt: ActionAttempt, kept: Concentration) -> Manoeuvre:
    keep = partial(mark_kept, entity_id=attempt.entity.id, concentration_id=kept.id, kept=True)
    return unrolled(attempt, EventKind.KEPT_UP, first=keep, name=kept.name)


def _let_go(attempt: ActionAttempt, id: Id) -> Manoeuvre:
    return Manoeuvre(lambda draft: end_concentration(draft, attempt.entity.id, id))


def _switch(attempt: ActionAttempt, possession_id: Id) -> Manoeuvre:
    return Manoeuvre(lambda draft: switch(draft, attempt, possession_id))


def _trade(attempt: ActionAttempt) -> Manoeuvre:
    def gain(draft: Draft) -> None:
        # What is used goes below 0, and so the gain is lost when the pools next refill.
        used = draft.campaign.combatants[attempt.actor.id].used
        change_combatant(draft, attempt.actor.id, used=used | {Pool.REACTION: used.get(Pool.REACTION, 0) - 1})

    return unrolled(attempt, EventKind.TRADED, first=gain)


def _cross_bands(attempt: ActionAttempt) -> Manoeuvre:
    speed = attempt.sheet.apparent(Stat.MOV).total
    bands = 1 if speed <= 6 else 2 if speed <= 12 else 3
    return unrolled(attempt, EventKind.CROSSED_BANDS, number=bands)


def _disengage(attempt: ActionAttempt) -> Manoeuvre:
    id, squares_left = attempt.actor.id, attempt.actor.squares_left + attempt.sheet.apparent(Stat.MOV).total
    return unrolled(
        attempt,
        EventKind.DISENGAGED,
        first=lambda draft: change_combatant(draft, id, disengaged=True, squares_left=squares_left),
    )
