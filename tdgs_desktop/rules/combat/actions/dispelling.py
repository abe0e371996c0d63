"""Dispel: ending the spells of one kind of magic, whatever they left (Document 5)."""

from functools import partial

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.characters.checks import difficulty_check
from tdgs_desktop.rules.characters.conditions import end_conditions
from tdgs_desktop.rules.combat.actions.departing import dismiss, end_zones
from tdgs_desktop.rules.combat.actions.manoeuvres import Manoeuvre, on_success
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import ActiveCondition, Cause, Learned
from tdgs_desktop.rules.model.entries import Magic
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def dispel(attempt: ActionAttempt) -> Manoeuvre:
    """Dispels the newest spell of its own kind on the target, against its caster's stat."""
    action, target = attempt.use.action, attempt.target or attempt.actor
    magic = Magic.DIVINE if action is BaseAction.DISPEL_DIVINE else Magic.ARCANE
    spells = _spells_on(attempt.fight, target, magic)
    if not spells or action is None:
        raise Refusal(f"There is no {magic} spell on {attempt.fight.name(target)} to dispel.")
    spell, sheet = spells[-1], attempt.situation(target).sheet
    check = difficulty_check(attempt.fight.campaign, attempt.entity, action, spell.source_stat, sheet=sheet)
    return on_success(attempt, f"Dispel {spell.name}", check, partial(_end, target=target, spell=spell))


def _spells_on(fight: Fight, target: Combatant, magic: Magic) -> list[Cause]:
    """What summoned it, the zones that it stands in or made, and what it has been lent or given."""
    entity = fight.entity(target)
    causes = [target.summoned.cause] if target.summoned else []
    for zone in zones_of(fight):
        if target in (zone.maker, *zone.inside):
            causes.append(zone.payload.cause)
    causes += (_of_loan(fight.campaign, each, magic) for each in entity.learned if each.duration)
    causes += (_of_condition(each, magic) for each in entity.conditions if each.magical)
    return [each for each in causes if each.magic is magic]


# Format 1 kept no kind of magic, so either Dispel ends what it stored.
def _of_loan(campaign: Campaign, lent: Learned, unknown: Magic | None) -> Cause:
    return lent.cause or Cause(campaign.library[lent.ability_id].name, "", magic=unknown)


def _of_condition(active: ActiveCondition, unknown: Magic | None) -> Cause:
    return Cause(active.cause, active.source_id or "", active.source_stat, active.magic or unknown)


def _end(draft: Draft, target: Combatant, spell: Cause) -> None:
    entity, magic = draft.entity(target.entity_id), spell.magic
    if ending := [x for x in entity.learned if x.duration and _of_loan(draft.campaign, x, magic) == spell]:
        draft.change_entity(entity.id, learned=tuple(x for x in entity.learned if x not in ending))
        for each in ending:
            name = draft.campaign.library[each.ability_id].name
            draft.log(SimpleEvent(EventKind.ABILITY_EXPIRED, entity.ref, name=name))
    end_conditions(draft, entity.id, lambda each: each.magical and _of_condition(each, magic) == spell)
    end_zones(draft, target.encounter_id, lambda zone: zone.payload.cause == spell)
    dismiss(draft, target.encounter_id, lambda each: each is target.summoned and each.cause == spell)
