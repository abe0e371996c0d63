"""A shot that shares its damage with those beside its path."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.checks import Result
from tdgs_desktop.rules.characters.defences import Amounts
from tdgs_desktop.rules.combat.attempt import Attempt, Strike
from tdgs_desktop.rules.combat.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import change_encounter
from tdgs_desktop.rules.combat.markers import Trace
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.splash import ShotLine


@dataclass(frozen=True)
class Bystander:
    combatant: Combatant
    offset: int
    needed: int  # The lowest face that hits it.
    strike: Strike


def shot_line(attempt: Attempt) -> ShotLine | None:
    here, there = attempt.fight.footprint(attempt.actor), attempt.aimed_at
    return ShotLine(*here.facing(there)) if here and there else None


def bystanders(attempt: Attempt) -> list[Bystander]:
    """In the order that they are served: nearer the path first, then nearer the target."""
    fight, line, check = attempt.fight, shot_line(attempt), attempt.strikes[0].check
    if not (line and check and attempt.aimed_at):
        return []
    band, found, target = line.beside(attempt.use.splash), [], attempt.aimed_at
    for id, place in fight.footprints.items():
        offsets = [band[square] for square in place.squares if square in band]
        if offsets and id not in (attempt.actor.id, *attempt.aim.targets):
            strike = attempt.strike(fight.combatant(id))
            needed = max(2, check.needed - min(offsets), strike.check.needed if strike.check else 2)
            found.append(Bystander(fight.combatant(id), min(offsets), needed, strike))
    return sorted(found, key=lambda each: (each.offset, fight.footprints[each.combatant.id].gap(target)))


def resolve_splash(draft: Draft, attempt: Attempt, result: Result) -> None:
    fight, strike, line = attempt.fight, attempt.strikes[0], shot_line(attempt)
    pool = sum(amount.highest for amount in strike.blow.damage.values())
    hit = [strike] if result.success and strike.target else []
    hit += [each.strike for each in bystanders(attempt) if result.face >= each.needed]
    shares = []
    for each in hit:
        if pool <= 0 or each.target is None:
            break
        name = fight.name(each.target)
        amounts = _capped(roll_damage(draft, strike.blow, name), pool)
        if each is not strike:
            draft.log(f"The shot splashes {name}.", involves=[each.target.entity_id])
        notes = (f"{pool} was left in the shot",)
        pips = result.critical if each is strike else 0
        deliver(draft, strike.blow, each.target, Impact(amounts, pips, each.guard, notes=notes))
        shares.append((each.target.id, sum(amounts.values())))
        pool -= sum(amounts.values())
    if line:
        trace = Trace(attempt.deed.name, path=line.path, shares=tuple(shares), involves=(attempt.actor.id,))
        change_encounter(draft, fight.encounter.id, trace=trace)


def _capped(amounts: Amounts, pool: int) -> Amounts:
    capped = {}
    for kind, amount in amounts.items():
        capped[kind] = min(amount, pool)
        pool -= capped[kind]
    return capped
