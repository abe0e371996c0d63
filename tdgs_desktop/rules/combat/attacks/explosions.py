"""A thrown thing going off where it lies, on contact or when its fuse runs out."""

from collections.abc import Sequence
from itertools import islice

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.characters.checks import D20, after_roll, d20_request, read_face
from tdgs_desktop.rules.combat.attacks.attempt import TargetRoll
from tdgs_desktop.rules.combat.attacks.delivery import (
    Impact,
    amounts_of,
    damage_requests,
    deliver,
    distinct_damage,
    missed_hit,
)
from tdgs_desktop.rules.combat.attacks.leaving import leave_behind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import ActionRolled, SimpleEvent
from tdgs_desktop.rules.model.payload import Payload


def explode(
    draft: Draft,
    fight: Fight,
    payload: Payload,
    target_rolls: Sequence[TargetRoll],
    origin: Footprint | None,
    critical: tuple[Id, int] | None = None,
) -> None:
    """Delivers an explosion to all whom it catches.

    Damage is rolled once, and a target has a check only if the area rolls for itself. `critical` is the
    combatant that the throw itself hit, with its d4.
    """
    thrower = draft.campaign.entities.get(payload.source_id)
    area = PlacedArea.at(payload.use.area, (origin.x, origin.y)) if origin and payload.use.area else None
    caught = [each.target for each in target_rolls if each.target]
    left = leave_behind(
        draft, fight, Situation.of(fight, payload, None).judged(payload), area, origin, caught
    )
    if not target_rolls:
        if not left:
            draft.log(
                SimpleEvent(EventKind.EXPLODED_ON_NOBODY, thrower.ref if thrower else None, name=payload.name)
            )
        return
    checked = [(each.target, each.check) for each in target_rolls if each.target and each.check]
    requests = [
        d20_request(thrower, f"{payload.name} at {fight.name(target)}", check)
        if thrower
        else RollRequest(payload.name, f"its blast at {fight.name(target)}", D20, needs=check.needed)
        for target, check in checked
    ]
    kinds = distinct_damage(each.payload for each in target_rolls)
    rolls = draft.dice.roll_all(
        requests + [each for x in kinds.values() for each in damage_requests(draft, x)]
    )
    faces, totals = iter(rolls), iter(rolls[len(checked) :])
    damage = {key: amounts_of(each, list(islice(totals, len(each.damage)))) for key, each in kinds.items()}
    for target_roll in target_rolls:
        target, hit = target_roll.target, True
        if target is None:
            continue
        pips = critical[1] if critical and critical[0] == target.id else 0
        if target_roll.check:
            face = next(faces)
            result = (
                read_face(draft, thrower.id, target_roll.check, face)
                if thrower
                else CheckResult(target_roll.check, face)
            )
            own = target_roll.payload
            missed = None if result.success else missed_hit(own, damage[own.damage_text], target_roll.guard)
            draft.log(ActionRolled(None, payload.name, fight.ref(target), result, True, missed))
            if thrower:
                after_roll(draft, thrower.id, result)
            hit, pips = result.success, max(pips, result.critical)
        if hit or payload.use.half_on_miss:
            deliver(
                draft,
                target_roll.payload,
                target,
                Impact(
                    damage[target_roll.payload.damage_text],
                    pips if hit else 0,
                    target_roll.guard,
                    not hit,
                    origin=origin,
                ),
            )
