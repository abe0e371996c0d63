"""How a creature plays its turn in a forecast. Every choice goes through the real checks and dice."""

from collections.abc import Iterator

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import farthest
from tdgs_desktop.rules.characters.cooldowns import why_action_spent
from tdgs_desktop.rules.combat.actions.options import urgent_options
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.scattering import caught_at
from tdgs_desktop.rules.combat.attacks.splashing import bystanders
from tdgs_desktop.rules.combat.costs.paying import cost_of, main_action_spent
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import act, answer, decline
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.combat.turns.triggers import answer_prompt
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.forecast.closing_in import approach
from tdgs_desktop.rules.forecast.repertoire import expected_damage, repertoire
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action

TACTICS = (
    "Heal an ally who is at a third of their HP or less.",
    "Otherwise summon, unless those summoned before still stand.",
    "Otherwise make the attack with the best expected damage; of equals, at the most hurt.",
    "With nothing in reach, close in on the nearest enemy. Doors stand open.",
    "Never catch an ally in an area or a splash. Without a map all are in reach, and an area catches two.",
    "Take every Interrupt and opportunity attack. Leave the fallen alone, and never flee, hide or fly.",
)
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


def settle(draft: Draft, encounter_id: Id) -> None:
    while draft.campaign.encounters[encounter_id].pending:
        if found := offers(open_fight(draft, encounter_id)):
            answer(draft, found[0])
        else:
            decline(draft, encounter_id)
    for id in draft.campaign.encounters[encounter_id].members:
        entity_id = draft.campaign.combatants[id].entity_id
        for each in draft.entity(entity_id).prompts:  # What only the GM can know is taken not to hold.
            answer_prompt(draft, encounter_id, entity_id, each.key, fires=not each.questions)
            apply_consequences(draft, encounter_id)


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
