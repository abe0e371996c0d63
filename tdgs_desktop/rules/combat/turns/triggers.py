"""Firing the triggers that are due, and answering those that ask first."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.combat.attacks.delivery import deliver_unrolled
from tdgs_desktop.rules.combat.attacks.leaving import leave_behind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.due_triggers import DueTrigger, triggers_of
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.model.entity import Prompt
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.outcomes import Summon
from tdgs_desktop.rules.model.parts import LeaveZone, Moment
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.sheet.actions import effect_payload, with_outcomes
from tdgs_desktop.rules.sheet.sheet import sheet_of

_EVEN_IF_DOWN = (Moment.IS_HIT, Moment.DAMAGED, Moment.GOES_DOWN)


def fire_triggers(draft: Draft, encounter_id: Id) -> None:
    """Fires those of this fight's members, in turn order, and then those that they set off."""
    while draft.due:
        fight = Fight(draft.campaign, encounter_id)
        ids = dict.fromkeys((*fight.encounter.order, *fight.encounter.members))
        places = {fight.combatant(id).entity_id: place for place, id in enumerate(ids)}
        due = sorted(
            (each for each in draft.due if each.entity_id in places), key=lambda x: places[x.entity_id]
        )
        if not due:
            return
        draft.due = [each for each in draft.due if each.entity_id not in places]
        for each in due:
            _consider(draft, open_fight(draft, encounter_id), each)


def answer_prompt(draft: Draft, encounter_id: Id, entity_id: Id, key: str, *, fires: bool) -> None:
    """Takes up, or passes over, the first waiting trigger with this key."""
    entity = draft.entity(entity_id)
    at = next((number for number, each in enumerate(entity.prompts) if each.key == key), None)
    if at is None:
        raise Refusal("The moment for that has passed.")
    prompt = entity.prompts[at]
    draft.change_entity(entity_id, prompts=entity.prompts[:at] + entity.prompts[at + 1 :])
    if fires and (trigger := triggers_of(sheet_of(draft.campaign, entity)).get(key)):
        due = DueTrigger(entity_id, key, trigger, prompt.other_id, prompt.damage, prompt.tags)
        _consider(draft, open_fight(draft, encounter_id), due, prompt.questions)


def drop_prompts(draft: Draft, fight: Fight) -> None:
    for entity_id in prompted(fight):
        draft.change_entity(entity_id, prompts=())


@placeless
def prompted(fight: Fight) -> list[Id]:
    """The entities that have a trigger waiting for its answer."""
    return [each.entity_id for each in fight.combatants if fight.entity(each).prompts]


def _consider(draft: Draft, fight: Fight, due: DueTrigger, answered: tuple[str, ...] | None = None) -> None:
    """Fires a trigger if it may. One that asks first, or needs the GM's word, waits until `answered`."""
    entity, whenever, source_id = draft.entity(due.entity_id), due.trigger.effect, due.trigger.source_id
    unable = entity.down and whenever.moment not in _EVEN_IF_DOWN
    if unable or due.key in entity.fired or (entity.id, due.key) in due.fired:
        return
    situation = Situation(fight, entity.id, due.other_id or entity.id, due.tags, answered or ())
    if situation.ruled_out(whenever.only_when, source_id):
        return
    unmet = situation.unmet(whenever.only_when, source_id)
    payload = situation.judged(effect_payload(sheet_of(draft.campaign, entity), entity.id, due.trigger))
    if answered is None and (whenever.asks or any(each not in situation.ticked for each in situation.asked)):
        prompt = Prompt(due.key, payload.name, due.other_id, due.damage, tuple(situation.asked), due.tags)
        draft.change_entity(entity.id, prompts=(*entity.prompts, prompt))
    elif payload.use.outcomes and not unmet:
        _fire(draft, fight, due, payload)


def _fire(draft: Draft, fight: Fight, due: DueTrigger, payload: Payload) -> None:
    whenever, bearer = due.trigger.effect, fight.by_entity[due.entity_id]
    target = fight.by_entity.get(due.other_id or "") if whenever.moment.has_another else bearer
    if target is None or (whenever.moment.has_another and target is bearer):
        # Nobody else set it off, as with a fall, so only what goes to the bearer is left.
        kept = tuple(x for x in payload.use.outcomes if x.on_self or isinstance(x, Summon | LeaveZone))
        target, payload = bearer, with_outcomes(payload, kept)
        if not kept:
            return
    due.fired.add((due.entity_id, due.key))
    if whenever.cooldown is not Cooldown.NONE:
        entity = draft.entity(due.entity_id)
        draft.change_entity(entity.id, fired=entity.fired | {due.key: whenever.cooldown})
    draft.log(SimpleEvent(EventKind.TRIGGERED, fight.ref(bearer), name=payload.name))
    draft.firing = due
    deliver_unrolled(draft, fight, payload, target, due.damage)
    # What a trigger summons comes to its bearer's side, not to whoever set it off.
    outcomes = tuple(replace(x, on_self=True) if isinstance(x, Summon) else x for x in payload.use.outcomes)
    leave_behind(draft, fight, with_outcomes(payload, outcomes), None, fight.footprint(target), [target])
    draft.firing = None
