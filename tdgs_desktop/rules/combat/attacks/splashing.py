"""A shot that shares its damage with those beside its path."""

from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.combat.attacks.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.attacks.scattering import ring, target_size
from tdgs_desktop.rules.core.dice import die
from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.rolling import DiceOwner, RollRequest
from tdgs_desktop.rules.core.squares import Footprint, Square, clockwise
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.grid.scatter import scatter_faces
from tdgs_desktop.rules.grid.splash import ShotLine
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import DamageTaken, SimpleEvent
from tdgs_desktop.rules.model.markers import Trace
from tdgs_desktop.rules.model.payload import Payload


class Bystander(Frozen):
    combatant: Combatant
    rank: tuple[
        int, int
    ]  # Its offset from the path, then its distance from the target. Lowest is served first.
    needed: int  # The lowest face that hits it.
    target_roll: TargetRoll


def shot_line(attempt: ActionAttempt) -> ShotLine | None:
    here, there = attempt.here, attempt.aimed_at
    return ShotLine(*here.facing(there)) if here and there else None


def band_of(attempt: ActionAttempt) -> dict[Square, int]:
    """The squares that the shot can splash, each with its offset."""
    line, board = shot_line(attempt), attempt.fight.board
    return line.beside(attempt.use.splash, board) if line and board else {}


def pool_of(payload: Payload) -> int:
    return sum(max(0, amount.highest) for amount in payload.damage.values())


def bystanders(attempt: ActionAttempt) -> list[Bystander]:
    """Those whom a shot could splash, by rank. Off the map the GM names them, all at offset 1."""
    check, found = attempt.target_rolls[0].check, []
    for combatant, rank in within_splash(attempt):
        if check:
            target_roll = attempt.target_roll(combatant)
            needed = max(2, check.needed - rank[0], target_roll.check.needed if target_roll.check else 2)
            found.append(Bystander(combatant, rank, needed, target_roll))
    return sorted(found, key=lambda each: each.rank)


def within_splash(attempt: ActionAttempt) -> list[tuple[Combatant, tuple[int, int]]]:
    """The bystanders alone, each with its rank."""
    fight, target = attempt.fight, attempt.aimed_at
    ranks = {id: (1, number) for number, id in enumerate(attempt.aim.bystanders)}
    if target:
        ranks, band = {}, band_of(attempt)
        for offset, square in sorted((band[each], each) for each in band.keys() & fight.occupants.keys()):
            for id in fight.standing_on(square):
                ranks.setdefault(id, (offset, fight.places[id].gap(target)))
    return [
        (combatant, rank)
        for id, rank in ranks.items()
        if id not in (attempt.actor.id, *attempt.aim.targets[:1])
        and not fight.entity(combatant := fight.combatant(id)).dead
        and min(fight.rise(combatant, x) for x in (attempt.actor, *attempt.listed)) <= attempt.use.splash
    ]


def tied(hit: list[Bystander]) -> bool:
    return len({each.rank for each in hit}) < len(hit)


def served(attempt: ActionAttempt, hit: list[Bystander], face: int) -> list[Bystander]:
    """The order in which bystanders share the pool. Ties go clockwise from this face of the scatter die."""
    target, places = attempt.aimed_at, attempt.fight.places
    if target is None:
        return hit
    first = Footprint(*ring(target)[face])
    return sorted(hit, key=lambda each: (each.rank, clockwise(target, first, places[each.combatant.id])))


def resolve_splash(draft: Draft, attempt: ActionAttempt, result: CheckResult) -> bool:
    """Shares a shot's damage out, and returns whether it splashed anyone."""
    fight, target_roll, payload = attempt.fight, attempt.target_rolls[0], attempt.payload
    pool, shares, splashed = pool_of(payload), [], False

    def serve(each: TargetRoll, target: Combatant, pips: int = 0) -> None:
        nonlocal pool
        amounts, logged = roll_damage(draft, each.payload, fight.name(target)), len(draft.events)
        deliver(
            draft,
            each.payload,
            target,
            Impact(amounts, pips, each.guard, left_in_shot=pool, origin=attempt.here),
        )
        taken = (x.result.lost for x in draft.events[logged:] if isinstance(x, DamageTaken))
        shares.append((target.id, next(taken, 0)))
        pool -= min(pool, sum(amounts.values()))

    if result.success and target_roll.target:
        serve(target_roll, target_roll.target, result.critical)
    hit = [each for each in bystanders(attempt) if result.face >= each.needed]
    if pool and tied(hit):
        tie_break = RollRequest(
            "", "who is splashed first", die(scatter_faces(target_size(attempt))), DiceOwner.PROGRAM
        )
        hit = served(attempt, hit, draft.dice.roll(tie_break))
    for each in hit:
        if pool:
            draft.log(SimpleEvent(EventKind.SPLASHED, fight.ref(each.combatant)))
            serve(each.target_roll, each.combatant)
            splashed = True
    if line := shot_line(attempt):
        trace = Trace(
            attempt.action.name,
            path=line.path,
            shares=tuple(shares),
            involves=(attempt.actor.id,),
        )
        change_encounter(draft, fight.encounter.id, trace=trace)
    return splashed
