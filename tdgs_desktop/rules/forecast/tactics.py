"""How a creature plays its turn in a forecast. Every choice goes through the real checks and dice."""

from collections.abc import Iterator

from tdgs_desktop.rules.characters.cooldowns import uses_left
from tdgs_desktop.rules.characters.deeds import Deed
from tdgs_desktop.rules.combat.acting import act, answer, decline
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Aim, Declaration
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight, enter
from tdgs_desktop.rules.combat.moving import is_step, move
from tdgs_desktop.rules.combat.offers import offers
from tdgs_desktop.rules.combat.options import pressing
from tdgs_desktop.rules.combat.position import farthest
from tdgs_desktop.rules.combat.scattering import caught_at
from tdgs_desktop.rules.combat.splashing import bystanders
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.forecast.closing_in import approach
from tdgs_desktop.rules.forecast.repertoire import expected_damage, repertoire
from tdgs_desktop.rules.library.use import Range
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.time import Timing
from tdgs_desktop.rules.turns.costs import bill, main_action_spent
from tdgs_desktop.rules.turns.structure import Kind

TACTICS = (
    "Heal an ally who is at a third of their HP or less.",
    "Otherwise make the attack with the best expected damage; of equals, at the most hurt.",
    "With nothing in reach, close in on the nearest enemy. Doors stand open.",
    "Never catch an ally in an area or a splash. Without a map all are in reach, and an area catches two.",
    "Take every Interrupt and opportunity attack. Leave the fallen alone, and never flee.",
)
MOST_DEEDS = 8  # In one turn; content with free, unlimited attacks must not hang the forecast.
CAUGHT_WITHOUT_MAP = 2


def play_turn(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    for _ in range(MOST_DEEDS):
        fight = enter(draft, encounter_id)
        actor = fight.combatant(combatant_id)
        if fight.entity(actor).down or not _one_deed(draft, fight, actor):
            return
        settle(draft, encounter_id)


def play_instant(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    fight = enter(draft, encounter_id)
    actor = fight.combatant(combatant_id)
    _try_each(draft, _choices(fight, actor, _standing_enemies(fight, actor), (Timing.INSTANT,)))


def settle(draft: Draft, encounter_id: Id) -> None:
    while draft.campaign.encounters[encounter_id].waiting:
        if found := offers(enter(draft, encounter_id)):
            answer(draft, found[0])
        else:
            decline(draft, encounter_id)


def _one_deed(draft: Draft, fight: Fight, actor: Combatant) -> bool:
    """False when it has nothing useful left to do."""
    entity, known = fight.entity(actor), repertoire(fight.sheet(actor))
    ways_out = list(pressing(fight, actor)) if entity.conditions else []
    if _try_each(
        draft, (Declaration(actor.id, each.deed.key) for each in ways_out if each.kind is Kind.FREE)
    ):
        return True
    timings: tuple[Timing, ...] = (Timing.FREE, Timing.INSTANT)
    if not main_action_spent(fight, actor):
        timings += (Timing.ACTION,)
    elif all(deed.timing is Timing.ACTION for deed in known.attacks) and not known.heals:
        return False
    enemies = _standing_enemies(fight, actor)
    if not enemies:
        return False
    if _try_each(draft, _choices(fight, actor, enemies, timings)):
        return True
    if Timing.ACTION in timings and fight.board and _close_in(draft, fight, actor, enemies):
        return True
    return _try_each(draft, (Declaration(actor.id, x.deed.key) for x in ways_out if x.kind is Kind.OTHER))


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
    route = approach(fight, actor, enemies)
    if route is None:
        return False
    try:
        move(draft, actor.id, route.squares[-1], None if is_step(fight, actor, route.squares[-1]) else route)
    except Refusal:
        return False
    return True


def _choices(
    fight: Fight, actor: Combatant, enemies: list[Combatant], timings: tuple[Timing, ...]
) -> Iterator[Declaration]:
    """The best first."""
    entity, sheet = fight.entity(actor), fight.sheet(actor)
    known = repertoire(sheet)

    def ready(deed: Deed) -> bool:
        return not (deed.held and uses_left(entity, deed.held) == 0)

    if known.heals and not bill(fight, actor, Kind.OTHER).problems:
        for ally in _needing_healing(fight, actor):
            for deed in filter(ready, known.heals):
                if deed.use.range is not Range.SELF or deed.use.area or ally.id == actor.id:
                    yield Declaration(actor.id, deed.key, Aim(targets=(ally.id,)))
    usable = [(n, deed) for n, deed in enumerate(known.attacks) if deed.timing in timings and ready(deed)]
    here = fight.footprints.get(actor.id)
    ranked: list[tuple[float, int, int, int, str, tuple[Id, ...]]] = []
    for enemy in enemies if usable else ():
        worth, there = expected_damage(fight, actor, sheet, enemy), fight.footprints.get(enemy.id)
        gap, hp = here.gap(there) if here and there else 0, fight.entity(enemy).hp
        for number, deed in usable:
            limit = farthest(deed.use, sheet.size)
            if worth[number] <= 0 or (limit is not None and gap > limit and not deed.use.area):
                continue
            targets: tuple[Id, ...] = (enemy.id,)
            share = 1
            if deed.use.area or deed.use.splash:
                targets, share = _wide(fight, actor, deed, enemy, enemies)
            if share:
                ranked.append((-worth[number] * share, hp, gap, len(ranked), deed.key, targets))
    yield from (Declaration(actor.id, key, Aim(targets=targets)) for *_, key, targets in sorted(ranked))


def _wide(
    fight: Fight, actor: Combatant, deed: Deed, enemy: Combatant, enemies: list[Combatant]
) -> tuple[tuple[Id, ...], int]:
    """The targets to name, and how many enemies that would catch; none, if it would catch an ally."""
    if actor.id not in fight.footprints:
        others = [each.id for each in enemies if each is not enemy][: CAUGHT_WITHOUT_MAP - 1]
        targets = (enemy.id, *others) if deed.use.area and not deed.use.scatter else (enemy.id,)
        return targets, len(targets)
    attempt = Attempt(fight, Declaration(actor.id, deed.key, Aim(targets=(enemy.id,))), deed)
    if attempt.splashes:
        return (enemy.id,), int(all(x.combatant.side.hostile_to(actor.side) for x in bystanders(attempt)))
    if attempt.thrown and attempt.here and attempt.aimed_at:
        caught = [each for each, _ in caught_at(attempt, attempt.here.facing(attempt.aimed_at)[1])]
    else:
        caught = (
            [each for each, _ in attempt.blast.inside(fight) if attempt.catches(each)]
            if attempt.blast
            else []
        )
    spares_allies = all(each.side.hostile_to(actor.side) for each in caught)
    return (enemy.id,), sum(not fight.entity(each).down for each in caught) if spares_allies else 0


def _standing_enemies(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [x for x in fight.combatants if x.side.hostile_to(actor.side) and not fight.entity(x).down]


def _needing_healing(fight: Fight, actor: Combatant) -> list[Combatant]:
    allies = (each for each in fight.combatants if each.side is actor.side)
    hurt = [each for each in allies if 0 < 3 * fight.entity(each).hp <= fight.sheet(each).max_hp.total]
    return sorted(hurt, key=lambda each: fight.entity(each).hp)
