"""Everything that a combatant could do: its own deeds, and the base actions open to all (Document 5)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.base_actions import BaseAction, Category
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.conditions import end_concentration, end_condition
from tdgs_desktop.rules.characters.deeds import Deed, deeds_of
from tdgs_desktop.rules.characters.entity import ActiveCondition
from tdgs_desktop.rules.combat import manoeuvres
from tdgs_desktop.rules.combat.attempt import Attempt, harms
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight, change_combatant
from tdgs_desktop.rules.combat.manoeuvres import Plan, doing
from tdgs_desktop.rules.combat.switching import switch, switch_kind
from tdgs_desktop.rules.library.effects import Entrapment
from tdgs_desktop.rules.library.entries import Condition, ConditionRole, Ending
from tdgs_desktop.rules.library.outcomes import Force, Guard, Inflict
from tdgs_desktop.rules.library.use import Range, Trigger, Use
from tdgs_desktop.rules.party.settings import actions_in_play
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.time import Timing
from tdgs_desktop.rules.turns.concentrating import keeping_kind, mark_kept
from tdgs_desktop.rules.turns.costs import offered, structure_of
from tdgs_desktop.rules.turns.structure import Kind
from tdgs_desktop.rules.words import counted

Handler = Callable[[Attempt], Plan]
DODGE = "dodge"
_A = BaseAction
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


@dataclass(frozen=True)
class Option:
    deed: Deed
    kind: Kind
    group: str = ""  # The heading of a base action; empty for the combatant's own.
    handler: Handler | None = None  # In place of the usual roll and outcomes.


def option_for(fight: Fight, combatant: Combatant, key: str) -> Option | None:
    if deed := deeds_of(fight.sheet(combatant)).get(key):
        return _own(fight.campaign, deed)
    if key == DODGE:
        bonus = structure_of(fight).dodge(fight.sheet(combatant))
        use = Use(outcomes=(Guard(defence=bonus),), trigger=Trigger.ATTACK)
        return Option(Deed(DODGE, "Dodge", use, Timing.INTERRUPT), Kind.INTERRUPT) if bonus else None
    return next(
        (each for each in (*pressing(fight, combatant), *_base(fight, combatant)) if each.deed.key == key),
        None,
    )


def own_options(fight: Fight, combatant: Combatant) -> list[Option]:
    return [_own(fight.campaign, deed) for deed in deeds_of(fight.sheet(combatant)).values()]


def options(fight: Fight, combatant: Combatant) -> list[Option]:
    return [*pressing(fight, combatant), *own_options(fight, combatant), *_base(fight, combatant)]


def pressing(fight: Fight, combatant: Combatant) -> Iterator[Option]:
    """Ways out of its conditions, and the upkeep of its concentrations."""
    entity = fight.entity(combatant)
    for active in entity.conditions:
        condition = fight.campaign.entry(Condition, active.condition_id)
        if any(isinstance(each, Entrapment) for each in condition.effects):
            if not combatant.struggled:
                handler = partial(manoeuvres.struggle, active=active)
                yield _way_out(f"Struggle ({condition.name})", active.id, Kind.FREE, handler)
        elif condition.role is ConditionRole.GRAPPLED:
            yield _way_out("Escape", active.id, Kind.OTHER, partial(manoeuvres.escape_grapple, active=active))
        elif condition.role is ConditionRole.PRONE or Ending.ACTION in condition.ends_on:
            name = "Stand up" if condition.role is ConditionRole.PRONE else f"End {condition.name}"
            yield _way_out(name, active.id, Kind.OTHER, partial(_shake_off, active=active))
    for each in entity.concentrations:
        if not each.kept:
            yield _way_out(
                f"Keep up {each.name}", each.id, keeping_kind(entity, each.id), partial(_keep, id=each.id)
            )


def _own(campaign: Campaign, deed: Deed) -> Option:
    if Option in deed.memo:
        known: Option = deed.memo[Option]
        return known
    harmful = harms(campaign, deed)
    kind = {
        Timing.INSTANT: Kind.HARMFUL_INSTANT if harmful else Kind.INSTANT,
        Timing.INTERRUPT: Kind.INTERRUPT,
        Timing.FREE: Kind.FREE,
    }.get(deed.timing, Kind.HARM if harmful else Kind.OTHER)
    option = deed.memo[Option] = Option(deed, kind)
    return option


def _base(fight: Fight, combatant: Combatant) -> Iterator[Option]:
    campaign = fight.campaign
    by_role = {each.role: (Inflict(each.id),) for each in campaign.entries(Condition) if each.role}

    def rolled(action: BaseAction, name: str = "", handler: Handler | None = None, **fields: Any) -> Option:
        use = Use(action, rolled=True, range=Range.LONG if action.pairing.theirs else Range.SELF)
        use = replace(use, **fields)
        kind = Kind.HARM if action in (_A.GRAPPLE, _A.SHOVE, _A.DOMINATE) else Kind.OTHER
        return Option(Deed(name or action, name or action, use), kind, action.pairing.category, handler)

    def plain(
        name: str, kind: Kind, group: str, handler: Handler, reach: Range = Range.SELF, key: str = ""
    ) -> Option:
        return Option(Deed(key or name, name, Use(range=reach)), kind, group, handler)

    yield rolled(
        _A.GRAPPLE,
        "",
        manoeuvres.grapple,
        range=Range.MELEE,
        outcomes=by_role.get(ConditionRole.GRAPPLED, ()),
    )
    yield rolled(_A.SHOVE, "Shove back", range=Range.MELEE, outcomes=(Force(),))
    yield rolled(_A.SHOVE, "Shove down", range=Range.MELEE, outcomes=by_role.get(ConditionRole.PRONE, ()))
    yield rolled(_A.HIDE, "", manoeuvres.hide, range=Range.SELF)
    yield rolled(_A.SEARCH, "", manoeuvres.search)
    yield rolled(_A.CHASE, "", manoeuvres.strive)
    yield rolled(_A.FLEE, "", manoeuvres.strive)
    yield rolled(_A.INTIMIDATE, outcomes=by_role.get(ConditionRole.FRIGHTENED, ()))
    yield from map(rolled, _ROLLED)
    yield rolled(_A.DISPEL_ARCANE, "", manoeuvres.dispel, rolled=False)
    yield rolled(_A.DISPEL_DIVINE, "", manoeuvres.dispel, rolled=False)
    optional = (Category.TECHNOLOGY, Category.PSIONIC)
    yield from (rolled(x) for x in actions_in_play(campaign.settings) if x.pairing.category in optional)
    for stat in (Stat.STR, Stat.CON, Stat.INT, Stat.WIS, Stat.CHA):
        use = Use(your_stat=stat, their_stat=stat, range=Range.LONG)
        yield Option(
            Deed(f"Contest of {stat}", f"Contest of {stat}", use), Kind.OTHER, "Contests", manoeuvres.strive
        )

    yield plain("Help", Kind.OTHER, Category.UTILITY, manoeuvres.give_help, Range.LONG)
    yield plain("Free another", Kind.OTHER, Category.UTILITY, manoeuvres.free_neighbour, Range.MELEE)
    yield plain("Interact", Kind.INTERACT, Category.UTILITY, partial(doing, words="handles something"))
    if fight.footprint(combatant) is None:
        yield plain("Move", Kind.MOVE, Category.PHYSICAL, _cross_bands)
        if offered(fight, Kind.STEP):
            yield plain("Step", Kind.STEP, Category.PHYSICAL, partial(doing, words="steps"))
    if offered(fight, Kind.OPPORTUNITY):
        yield plain("Disengage", Kind.MOVE, Category.PHYSICAL, _disengage)
    for each in fight.entity(combatant).concentrations:
        yield plain(
            f"Let go of {each.name}",
            Kind.FREE,
            Category.MENTAL,
            partial(_let_go, id=each.id),
            key=f"drop/{each.id}",
        )
    for possession, item in fight.sheet(combatant).gear:
        if item and item.slots:
            name = f"{'Put away' if possession.equipped else 'Equip'} {item.name}"
            kind, handler = (
                switch_kind(fight.sheet(combatant), possession, item),
                partial(_switch, possession_id=possession.id),
            )
            yield plain(name, kind, "Equipment", handler, key=f"switch/{possession.id}")


def _way_out(name: str, id: Id, kind: Kind, handler: Handler) -> Option:
    return Option(Deed(f"end/{id}", name, Use()), kind, handler=handler)


def _shake_off(attempt: Attempt, active: ActiveCondition) -> Plan:
    return Plan(lambda draft: end_condition(draft, attempt.entity.id, active.id))


def _keep(attempt: Attempt, id: Id) -> Plan:
    words = attempt.deed.name.replace("Keep", "keeps", 1)
    return doing(attempt, words, first=lambda draft: mark_kept(draft, attempt.entity.id, id, kept=True))


def _let_go(attempt: Attempt, id: Id) -> Plan:
    return Plan(lambda draft: end_concentration(draft, attempt.entity.id, id))


def _switch(attempt: Attempt, possession_id: Id) -> Plan:
    return Plan(lambda draft: switch(draft, attempt, possession_id))


def _cross_bands(attempt: Attempt) -> Plan:
    speed = attempt.sheet.apparent(Stat.MOV).total
    bands = 1 if speed <= 6 else 2 if speed <= 12 else 3
    return doing(attempt, f"moves up to {counted(bands, 'range band')}")


def _disengage(attempt: Attempt) -> Plan:
    id, stride = attempt.actor.id, attempt.actor.stride + attempt.sheet.apparent(Stat.MOV).total
    return doing(
        attempt, "disengages", first=lambda draft: change_combatant(draft, id, disengaged=True, stride=stride)
    )
