"""Putting on and taking off equipment in a fight (Document 15)."""

from dataclasses import replace

from tdgs_desktop.rules.characters.equipment import in_the_way, set_equipped, swap_in
from tdgs_desktop.rules.characters.possessions import possession_of, refuse_if_stuck
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.effects import Hindrance
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.sheet.sheet import Sheet


def switch_kind(sheet: Sheet, possession: Possession, item: Item) -> ActionKind:
    actions = _actions(sheet, possession, item)
    if actions <= 1 and sheet.ignores(Hindrance.SWAP_TIME):
        return ActionKind.FREE
    return ActionKind.OTHER if actions > 1 else ActionKind.SWITCH if actions else ActionKind.QUICK_SWITCH


def switch(draft: Draft, attempt: ActionAttempt, possession_id: Id) -> None:
    """Puts an item on or away, with whatever is in its way. A slow item takes several turns."""
    sheet, entity = attempt.sheet, attempt.entity
    possession, item = next((each, item) for each, item in sheet.gear if each.id == possession_id and item)
    key, needed = attempt.action.key, _actions(sheet, possession, item)
    actor = draft.campaign.combatants[attempt.actor.id]
    done = actor.progress.get(key, 0) + 1
    draft.put(replace(actor, progress={key: done} if done < needed else {}))
    if done < needed:
        for id in [possession_id] if possession.equipped else [id for id, _ in in_the_way(sheet, item)]:
            refuse_if_stuck(draft, entity, possession_of(entity, id))  # Before any turn is spent on it.
        draft.log(SimpleEvent(EventKind.EQUIPPING, entity.ref, name=item.name, number=done, out_of=needed))
        return
    if possession.equipped:
        set_equipped(draft, entity.id, possession_id, False)
    else:
        swap_in(draft, entity.id, possession_id)
    draft.log(
        SimpleEvent(
            EventKind.PUT_AWAY if possession.equipped else EventKind.EQUIPPED, entity.ref, name=item.name
        )
    )


def _actions(sheet: Sheet, possession: Possession, item: Item) -> int:
    """How many Actions a switch takes, which is the time of the slowest item in it."""
    coming_off = [] if possession.equipped else [worn for _, worn in in_the_way(sheet, item)]
    return max(each.equip_actions for each in (item, *coming_off))
