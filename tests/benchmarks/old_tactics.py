"""The tactics of release 1, kept as the opponent that today's must beat."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import Position, farthest
from tdgs_desktop.rules.characters.cooldowns import why_action_spent
from tdgs_desktop.rules.combat.actions.options import urgent_options
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.scattering import caught_at
from tdgs_desktop.rules.combat.attacks.splashing import bystanders
from tdgs_desktop.rules.combat.costs.paying import cost_of, main_action_spent
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import act
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.forecast.tactics import settle
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.outcomes import Guard, Heal, Negate, Summon, Teleport
from tdgs_desktop.rules.model.requirements import ActionHasTag, GmSays, HasCondition, HasTag, Wields
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action, actions_of
from tdgs_desktop.rules.sheet.defences import damage_result
from tdgs_desktop.rules.sheet.sheet import Sheet
from tests.benchmarks.old_closing_in import close_in

_LASTING = (HasTag, HasCondition, Wields, ActionHasTag, GmSays)  # The two sheets alone decide these.


@dataclass(frozen=True)
class Repertoire:
    attacks: tuple[Action, ...]
    heals: tuple[Action, ...]
    summons: tuple[Action, ...]
    unplayed: tuple[str, ...]
    worth: "WeakKeyDictionary[Sheet, tuple[float, ...]]"  # Of each attack, against a defender.


@cached
def repertoire(sheet: Sheet) -> Repertoire:
    attacks, heals, summons, unplayed = [], [], [], []
    for action in actions_of(sheet).values():
        outcomes = action.use.outcomes
        if action.timing is Timing.INTERRUPT:
            played = bool(action.parts) or any(isinstance(each, Guard | Negate) for each in outcomes)
        elif played := bool(action.parts) and _plain(action):
            attacks.append(action)
        elif played := any(isinstance(each, Heal) and not each.revives for each in outcomes):
            heals.append(action)
        elif played := any(isinstance(each, Summon) for each in outcomes):
            summons.append(action)
        if not (played or action.own):
            unplayed.append(action.name)
    passive = (each.ability for each in sheet.held.values() if each.ability.timing is Timing.PASSIVE)
    unplayed += [ability.name for ability in passive if not ability.effects]
    return Repertoire(tuple(attacks), tuple(heals), tuple(summons), tuple(unplayed), WeakKeyDictionary())


def expected_damage(fight: Fight, actor: Combatant, sheet: Sheet, target: Combatant) -> tuple[float, ...]:
    """The worth of each attack: its chance times its mean damage after armour, wherever the two stand."""
    known, defender = repertoire(sheet), fight.sheet(target)
    if defender not in known.worth or _passing(sheet) or _passing(defender):
        known.worth[defender] = tuple(_worth(fight, actor, action, target) for action in known.attacks)
    return known.worth[defender]


@cached
def _passing(sheet: Sheet) -> bool:
    """Whether its attacks or defences ask about the moment, so that their worth cannot be remembered."""
    asked = [each for group, _ in sheet.tests for each in group]
    asked += (
        each for action in repertoire(sheet).attacks for part in action.parts for each in part.only_when
    )
    return not all(isinstance(each, _LASTING) for each in asked)


def _worth(fight: Fight, actor: Combatant, action: Action, target: Combatant) -> float:
    target_roll = ActionAttempt(fight, Declaration(actor.id, action.key), action).target_roll(
        target, Position()
    )
    chance = float(target_roll.check.chance) if target_roll.check else 1.0
    if action.use.half_on_miss:
        chance = (1 + chance) / 2
    amounts = {kind: round(dice.mean) for kind, dice in target_roll.payload.damage.items()}
    # Pools and wear are left out: they change from hit to hit, and this is remembered across fights.
    cost = damage_result(fight.sheet(target), None, amounts)
    return chance * (cost.lost - cost.healed)


def _plain(action: Action) -> bool:
    """Whether these tactics can judge an attack. A fuse or a teleport needs foresight that they lack."""
    use = action.use
    aimed = use.range is not Range.SELF or bool(use.area)
    return aimed and not use.fuse and not any(isinstance(each, Teleport) for each in use.outcomes)


def approach(fight: Fight, actor: Combatant, enemies: list[Combatant]) -> Square | None:
    """The square to walk to: towards the nearest enemy, as far as it can go or until it has a shot."""
    sheet = fight.sheet(actor)
    reach = max(
        (
            farthest(action.use, sheet.size) or 10_000
            for action in repertoire(sheet).attacks
            if action.is_weapon
        ),
        default=1,
    )
    return close_in(fight, actor, enemies, reach)


MOST_ACTIONS = 8  # In one turn; content with free, unlimited attacks must not hang the forecast.
CAUGHT_WITHOUT_MAP = 2


def play_turn(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    for _ in range(MOST_ACTIONS):
        fight = open_fight(draft, encounter_id)
        actor = fight.combatant(combatant_id)
        if fight.entity(actor).down or not _one_action(draft, fight, actor):
            return
        settle(draft, encounter_id)


def play_instant(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    fight = open_fight(draft, encounter_id)
    actor = fight.combatant(combatant_id)
    _try_each(draft, _choices(fight, actor, _standing_enemies(fight, actor), (Timing.INSTANT,)))


def _one_action(draft: Draft, fight: Fight, actor: Combatant) -> bool:
    """Takes one action, and returns False when there is nothing useful left to do."""
    entity, known = fight.entity(actor), repertoire(fight.sheet(actor))
    ways_out = list(urgent_options(fight, actor)) if entity.conditions else []
    if _try_each(
        draft, (Declaration(actor.id, each.action.key) for each in ways_out if each.kind is ActionKind.FREE)
    ):
        return True
    timings: tuple[Timing, ...] = (Timing.FREE, Timing.INSTANT)
    if not main_action_spent(fight, actor):
        timings += (Timing.ACTION,)
    elif all(action.timing is Timing.ACTION for action in known.attacks) and not (
        known.heals or known.summons
    ):
        return False
    enemies = _standing_enemies(fight, actor)
    if not enemies:
        return False
    if _try_each(draft, _choices(fight, actor, enemies, timings)):
        return True
    if Timing.ACTION in timings and fight.board and _close_in(draft, fight, actor, enemies):
        return True
    return _try_each(
        draft, (Declaration(actor.id, x.action.key) for x in ways_out if x.kind is ActionKind.OTHER)
    )


def _try_each(draft: Draft, declarations: Iterator[Declaration]) -> bool:
    for declaration in declarations:
        before = draft.campaign
        try:
            act(draft, declaration)
        except Refusal:
            draft.campaign = before
        else:
            return True
    return False


def _close_in(draft: Draft, fight: Fight, actor: Combatant, enemies: list[Combatant]) -> bool:
    square = approach(fight, actor, enemies)
    if square is None:
        return False
    try:
        move(draft, actor.id, square)
    except Refusal:
        return False
    return True


def _choices(
    fight: Fight, actor: Combatant, enemies: list[Combatant], timings: tuple[Timing, ...]
) -> Iterator[Declaration]:
    """What it might do, the best first."""
    entity, sheet = fight.entity(actor), fight.sheet(actor)
    known = repertoire(sheet)

    def ready(action: Action) -> bool:
        return not why_action_spent(entity, action)

    if known.heals and not cost_of(fight, actor, ActionKind.OTHER).problems:
        for ally in _needing_healing(fight, actor):
            for action in filter(ready, known.heals):
                if action.use.range is not Range.SELF or action.use.area or ally.id == actor.id:
                    yield Declaration(actor.id, action.key, Aim(targets=(ally.id,)))
    if known.summons and not (actor.summoned or _has_summons(fight, actor)):
        beside = Aim(square=actor.square)
        for action in filter(ready, known.summons):
            if action.timing in timings:
                yield Declaration(actor.id, action.key, beside)
    usable = [
        (n, action) for n, action in enumerate(known.attacks) if action.timing in timings and ready(action)
    ]
    here = fight.footprints.get(actor.id)
    ranked: list[tuple[float, int, int, int, str, tuple[Id, ...]]] = []
    for enemy in enemies if usable else ():
        worth, there = expected_damage(fight, actor, sheet, enemy), fight.footprints.get(enemy.id)
        gap, hp = here.gap(there) if here and there else 0, fight.entity(enemy).hp
        for number, action in usable:
            limit = farthest(action.use, sheet.size)
            if worth[number] <= 0 or (limit is not None and gap > limit and not action.use.area):
                continue
            targets: tuple[Id, ...] = (enemy.id,)
            share = 1
            if action.use.area or action.use.splash:
                targets, share = _wide(fight, actor, action, enemy, enemies)
            if share:
                ranked.append((-worth[number] * share, hp, gap, len(ranked), action.key, targets))
    yield from (Declaration(actor.id, key, Aim(targets=targets)) for *_, key, targets in sorted(ranked))


def _wide(
    fight: Fight, actor: Combatant, action: Action, enemy: Combatant, enemies: list[Combatant]
) -> tuple[tuple[Id, ...], int]:
    """The targets to name, and how many enemies that would catch; none, if it would catch an ally."""
    if actor.id not in fight.footprints:
        others = [each.id for each in enemies if each is not enemy][: CAUGHT_WITHOUT_MAP - 1]
        targets = (enemy.id, *others) if action.use.area and not action.use.scatter else (enemy.id,)
        return targets, len(targets)
    attempt = ActionAttempt(fight, Declaration(actor.id, action.key, Aim(targets=(enemy.id,))), action)
    if attempt.splashes:
        return (enemy.id,), int(all(x.combatant.side.hostile_to(actor.side) for x in bystanders(attempt)))
    if attempt.thrown and attempt.here and attempt.aimed_at:
        caught = [each for each, _ in caught_at(attempt, attempt.here.facing(attempt.aimed_at)[1])]
    else:
        caught = (
            [each for each, _ in attempt.placed_area.inside(fight) if attempt.catches(each)]
            if attempt.placed_area
            else []
        )
    spares_allies = all(each.side.hostile_to(actor.side) for each in caught)
    return (enemy.id,), sum(not fight.entity(each).down for each in caught) if spares_allies else 0


def _standing_enemies(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [x for x in fight.combatants if x.side.hostile_to(actor.side) and not fight.entity(x).down]


def _has_summons(fight: Fight, actor: Combatant) -> bool:
    return any(
        x.summoned and x.summoned.by_id == actor.id and not fight.entity(x).down for x in fight.combatants
    )


def _needing_healing(fight: Fight, actor: Combatant) -> list[Combatant]:
    allies = (each for each in fight.combatants if each.side is actor.side)
    hurt = [each for each in allies if 0 < 3 * fight.entity(each).hp <= fight.sheet(each).max_hp.total]
    return sorted(hurt, key=lambda each: fight.entity(each).hp)
