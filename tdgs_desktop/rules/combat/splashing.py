"""A shot that shares its damage with those beside its path."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.blow import Blow
from tdgs_desktop.rules.characters.checks import Result
from tdgs_desktop.rules.characters.defences import Amounts
from tdgs_desktop.rules.combat.attempt import Attempt, Strike
from tdgs_desktop.rules.combat.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import change_encounter
from tdgs_desktop.rules.combat.markers import Trace
from tdgs_desktop.rules.combat.scattering import ring, target_size
from tdgs_desktop.rules.dice.expression import die
from tdgs_desktop.rules.dice.rolling import Hand, Request
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.scatter import scatter_faces
from tdgs_desktop.rules.grid.splash import ShotLine
from tdgs_desktop.rules.grid.squares import Footprint, Square, clockwise


@dataclass(frozen=True)
class Bystander:
    combatant: Combatant
    rank: tuple[
        int, int
    ]  # Its offset from the path, then its distance from the target. Lowest is served first.
    needed: int  # The lowest face that hits it.
    strike: Strike


def shot_line(attempt: Attempt) -> ShotLine | None:
    here, there = attempt.here, attempt.aimed_at
    return ShotLine(*here.facing(there)) if here and there else None


def band_of(attempt: Attempt) -> dict[Square, int]:
    """The squares that the shot can splash, each with its offset."""
    line, board = shot_line(attempt), attempt.fight.board
    return line.beside(attempt.use.splash, board) if line and board else {}


def pool_of(blow: Blow) -> int:
    return sum(max(0, amount.highest) for amount in blow.damage.values())


def bystanders(attempt: Attempt) -> list[Bystander]:
    """By rank. Off the map they are those that the GM names, in that order, all at offset 1."""
    fight, check, target = attempt.fight, attempt.strikes[0].check, attempt.aimed_at
    ranks = {id: (1, number) for number, id in enumerate(attempt.aim.bystanders)}
    if target:
        ranks = {}
        for square, offset in sorted(band_of(attempt).items(), key=lambda each: (each[1], each[0])):
            for id in fight.standing_on(square):
                ranks.setdefault(id, (offset, fight.places[id].gap(target)))
    found = []
    for id, rank in ranks.items():
        combatant = fight.combatant(id)
        if (
            check
            and id not in (attempt.actor.id, *attempt.aim.targets[:1])
            and not fight.entity(combatant).dead
        ):
            strike = attempt.strike(combatant)
            needed = max(2, check.needed - rank[0], strike.check.needed if strike.check else 2)
            found.append(Bystander(combatant, rank, needed, strike))
    return sorted(found, key=lambda each: each.rank)


def tied(hit: list[Bystander]) -> bool:
    return len({each.rank for each in hit}) < len(hit)


def served(attempt: Attempt, hit: list[Bystander], face: int) -> list[Bystander]:
    """Ties go clockwise from this face of the scatter die."""
    target, places = attempt.aimed_at, attempt.fight.places
    if target is None:
        return hit
    first = Footprint(*ring(target)[face])
    return sorted(hit, key=lambda each: (each.rank, clockwise(target, first, places[each.combatant.id])))


def resolve_splash(draft: Draft, attempt: Attempt, result: Result) -> bool:
    """True if it splashed anyone."""
    fight, strike, blow = attempt.fight, attempt.strikes[0], attempt.blow
    pool, shares, splashed = pool_of(blow), [], False

    def serve(each: Strike, target: Combatant, pips: int = 0) -> None:
        nonlocal pool
        amounts = _capped(roll_damage(draft, blow, fight.name(target)), pool)
        notes = (f"{pool} was left in the shot",)
        deliver(draft, blow, target, Impact(amounts, pips, each.guard, notes=notes, origin=attempt.here))
        shares.append((target.id, sum(amounts.values())))
        pool -= sum(amounts.values())

    if result.success and strike.target:
        serve(strike, strike.target, result.critical)
    hit = [each for each in bystanders(attempt) if result.face >= each.needed]
    if pool and tied(hit):
        tie_break = Request(
            "", "who is splashed first", die(scatter_faces(target_size(attempt))), Hand.PROGRAM
        )
        hit = served(attempt, hit, draft.dice.roll(tie_break))
    for each in hit:
        if pool:
            draft.log(f"The shot splashes {fight.name(each.combatant)}.", involves=[each.combatant.entity_id])
            serve(each.strike, each.combatant)
            splashed = True
    if line := shot_line(attempt):
        trace = Trace(
            attempt.deed.name,
            path=line.path,
            shares=tuple(shares),
            pool=pool_of(blow),
            involves=(attempt.actor.id,),
        )
        change_encounter(draft, fight.encounter.id, trace=trace)
    return splashed


def _capped(amounts: Amounts, pool: int) -> Amounts:
    capped = {}
    for kind, amount in amounts.items():
        capped[kind] = min(amount, pool)
        pool -= capped[kind]
    return capped
