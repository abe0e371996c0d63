"""A thrown thing going off where it lies, on contact or when its fuse runs out."""

from collections.abc import Sequence

from tdgs_desktop.rules.characters.blow import Blow
from tdgs_desktop.rules.characters.checks import D20, Result, after_roll, d20_request, read_face
from tdgs_desktop.rules.combat.attempt import Strike
from tdgs_desktop.rules.combat.delivery import Impact, amounts_of, damage_requests, deliver
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.dice.rolling import Request
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.squares import Footprint
from tdgs_desktop.rules.records import Id


def burst(
    draft: Draft,
    fight: Fight,
    blow: Blow,
    strikes: Sequence[Strike],
    origin: Footprint | None,
    critical: tuple[Id, int] | None = None,
) -> None:
    """Damage is rolled once for all. A strike has a check only if the area makes rolls of its own.

    `critical` is the combatant that the throw itself hit, with the pips of its d4.
    """
    if not strikes:
        draft.log(f"The {blow.name} catches nobody.", involves=[blow.source_id])
        return
    thrower = draft.campaign.entities.get(blow.source_id)
    checked = [(each.target, each.check) for each in strikes if each.target and each.check]
    requests = [
        d20_request(thrower, f"{blow.name} at {fight.name(target)}", check)
        if thrower
        else Request(blow.name, f"its blast at {fight.name(target)}, needs {check.needed}+", D20)
        for target, check in checked
    ]
    rolls = draft.dice.roll_all(requests + damage_requests(draft, blow))
    faces, amounts = iter(rolls), amounts_of(blow, rolls[len(checked) :])
    for strike in strikes:
        target, hit = strike.target, True
        if target is None:
            continue
        pips = critical[1] if critical and critical[0] == target.id else 0
        if strike.check:
            face = next(faces)
            result = (
                read_face(draft, thrower.id, strike.check, face) if thrower else Result(strike.check, face)
            )
            text = f"{blow.name} at {fight.name(target)}: {result.verdict('hits', 'misses')}."
            draft.log(text, result.working, involves=[target.entity_id])
            if thrower:
                after_roll(draft, thrower.id, result)
            hit, pips = result.success, max(pips, result.critical)
        if hit or blow.use.half_on_miss:
            deliver(
                draft, blow, target, Impact(amounts, pips if hit else 0, strike.guard, not hit, origin=origin)
            )
