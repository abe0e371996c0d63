"""Putting on and taking off equipment in a fight (Document 15)."""

from collections import Counter
from dataclasses import replace

from tdgs_desktop.rules.characters.equipment import set_equipped
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.effects import Hindrance
from tdgs_desktop.rules.model.entity import Possession
from tdgs_desktop.rules.model.entries import Item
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
        draft.log(
            f"{entity.name} is busy with {item.name}: {done} of {needed} Actions.", involves=[entity.id]
        )
        return
    for other, _ in _in_the_way(sheet, possession, item):
        set_equipped(draft, entity.id, other.id, False)
    set_equipped(draft, entity.id, possession_id, not possession.equipped)
    draft.log(
        f"{entity.name} {'puts away' if possession.equipped else 'equips'} {item.name}.", involves=[entity.id]
    )


def _actions(sheet: Sheet, possession: Possession, item: Item) -> int:
    """A swap takes the time of the slower item."""
    return max(
        each.equip_actions for each in (item, *(worn for _, worn in _in_the_way(sheet, possession, item)))
    )


def _in_the_way(sheet: Sheet, possession: Possession, item: Item) -> list[tuple[Possession, Item]]:
    if possession.equipped:
        return []
    worn = [(each, other) for each, other in sheet.gear if each.equipped and other]
    short = sum((Counter(other.slots) for _, other in worn), Counter(item.slots)) - Counter(sheet.slots)
    blocking = []
    # A sword gives way to an axe before the shield does.
    for each, other in sorted(worn, key=lambda pair: pair[1].category is not item.category):
        if any(short[slot] for slot in other.slots if slot in item.slots):
            blocking.append((each, other))
            short -= Counter(other.slots)
    return blocking
