"""Correcting an old line of the log, and leaving all that has happened since."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.conditions import end_concentration, end_condition
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.attacks.delivery import Impact, deliver, roll_damage
from tdgs_desktop.rules.combat.costs.paying import offered
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.order import join_order
from tdgs_desktop.rules.core.records import Id, Ref
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.maps.placing import move_to_fit
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Concentration

MOST_BONUS = 99


def can_take_back(campaign: Campaign, line: ev.LogLine) -> bool:
    event = line.event
    restorable = isinstance(event, ev.ConcentrationEnded) and event.kept_up
    return bool(restorable or ev.changes_of(event)) and _uncorrected(campaign, line)


def take_back(draft: Draft, line: ev.LogLine) -> None:
    """Reverses what one old line did to HP, armour, conditions or concentration."""
    event = line.event
    kept_up = event.kept_up if isinstance(event, ev.ConcentrationEnded) else None
    if not (isinstance(event, ev.Reversible) and event.encounter_id and (kept_up or ev.changes_of(event))):
        raise Refusal("That line changed no HP and no condition.")
    fight = _mark(draft, line, "That has already been taken back.")
    draft.log(ev.TakenBack(event, secret=event.secret))
    if kept_up and isinstance(event, ev.ConcentrationEnded):
        _restore(draft, fight, event.who, kept_up)
    for each in ev.changes_of(event):
        entity = draft.entity(each.entity_id)
        drained = entity.drained | {
            key: max(0, entity.drained.get(key, 0) - amount) for key, amount in each.drained
        }
        draft.change_entity(entity.id, drained=drained, wear=max(0, entity.wear - each.wear))
        set_hp(draft, entity.id, max(0, entity.hp - each.hp))
        if each.condition_id:
            end_condition(draft, entity.id, each.condition_id, each.stacks)


def concentration_broken_by(line: ev.LogLine, after: Iterable[ev.LogLine]) -> ev.LogLine | None:
    """Of the lines straight after a blow or a failed check, the one that ends the concentration it broke."""
    if isinstance(cause := line.event, ev.DamageTaken | ev.HpSet | ev.CheckRolled):
        for later in after:
            match later.event:
                case ev.ConcentrationEnded(who) if who.id == cause.who.id:
                    return later
                case ev.CheckRolled(who, _, result) if who.id == cause.who.id and not result.success:
                    continue
                case ev.SimpleEvent(who=Ref() as who) | ev.ConditionsEnded(who) if who.id == cause.who.id:
                    continue
            break
    return None


def failed_roll(campaign: Campaign, line: ev.LogLine) -> ev.CheckRolled | ev.ActionRolled | None:
    """The roll of a line, if it failed and may still be given a bonus."""
    roll = line.event.roll if isinstance(line.event, ev.RollCorrected) else line.event
    if isinstance(roll, ev.CheckRolled | ev.ActionRolled) and not roll.result.success:
        return roll if _uncorrected(campaign, line) else None
    return None


def with_bonus(result: CheckResult, bonus: int) -> CheckResult:
    modifiers = result.check.modifiers.plus(Line("Forgotten bonus", bonus))
    return replace(result, check=replace(result.check, modifiers=modifiers))


def add_bonus(draft: Draft, line: ev.LogLine, bonus: int) -> None:
    """Adds a bonus to a failed roll. If that makes a miss a hit, it lands now, with the damage as rolled."""
    whole_number("The bonus", bonus, 1, MOST_BONUS)
    if (roll := failed_roll(draft.campaign, line)) is None:
        raise Refusal("That line is not a failed roll, or has already been corrected.")
    fight = _mark(draft, line, "That has already been corrected.")
    roll = replace(roll, result=with_bonus(roll.result, bonus))
    draft.log(ev.RollCorrected(roll, bonus, secret=line.event.secret))
    if isinstance(roll, ev.ActionRolled) and roll.result.success and roll.missed and roll.target:
        payload = roll.missed.payload
        if (target := fight.by_entity.get(roll.target.id)) is None:
            raise Refusal(f"{roll.target.name} is no longer in this encounter.")
        if payload.concentration_id and roll.who:
            _concentrate(draft, fight, roll.who, [Concentration(payload.concentration_id, payload.name)])
        user = fight.by_entity.get(payload.source_id)
        amounts = roll.missed.amounts or roll_damage(draft, payload, roll.target.name)
        origin = fight.footprint(user) if user else None
        deliver(draft, payload, target, Impact(amounts, guard=roll.missed.guard, origin=origin))


def _uncorrected(campaign: Campaign, line: ev.LogLine) -> bool:
    encounter = campaign.encounters.get(line.event.encounter_id or "")
    return encounter is not None and line.id not in encounter.corrected


def _mark(draft: Draft, line: ev.LogLine, if_marked: str) -> Fight:
    encounter = open_fight(draft, line.event.encounter_id or "").encounter
    if line.id in encounter.corrected:
        raise Refusal(if_marked)
    change_encounter(draft, encounter.id, corrected=(*encounter.corrected, line.id))
    return open_fight(draft, encounter.id)


def _concentrate(draft: Draft, fight: Fight, who: Ref, concentrations: Sequence[Concentration]) -> None:
    if not (fight.encounter.running and who.id in fight.by_entity):
        raise Refusal(f"{who.name} is no longer in that fight.")
    entity = draft.entity(who.id)
    if entity.down:
        raise Refusal(f"{entity.name} is down, and cannot concentrate.")
    held: dict[Id, str] = {each.id: each.name for each in entity.concentrations}
    if lacking := [each for each in concentrations if each.id not in held]:
        if held and not offered(fight, ActionKind.CONCENTRATE_MORE):
            names = listed(list(held.values()))
            draft.refuse_unless_overridden(f"That would end {entity.name}’s concentration on {names}.")
            end_concentration(draft, entity.id)
        draft.change_entity(entity.id, concentrations=(*draft.entity(entity.id).concentrations, *lacking))


def _restore(draft: Draft, fight: Fight, who: Ref, kept_up: ev.KeptUp) -> None:
    _concentrate(draft, fight, who, kept_up.concentrations)
    for id, active in kept_up.conditions:
        if bearer := draft.campaign.entities.get(id):
            draft.campaign.library.need(active.condition_id)
            draft.change_entity(id, conditions=(*bearer.conditions, active))
    for id, loan in kept_up.loans:
        if bearer := draft.campaign.entities.get(id):
            draft.campaign.library.need(loan.ability_id)
            draft.change_entity(id, learned=(*bearer.learned, loan))
    encounter = draft.campaign.encounters[fight.encounter.id]
    back = tuple(id for id in kept_up.summoned if id in encounter.departed)
    change_encounter(
        draft,
        encounter.id,
        zones=(*encounter.zones, *kept_up.zones),
        members=(*encounter.members, *back),
        departed=tuple(id for id in encounter.departed if id not in back),
    )
    if back:
        move_to_fit(draft, encounter.id, back)
        join_order(draft, encounter.id)
