"""A flyer's height, and its fall when it can no longer fly."""

from tdgs_desktop.rules.battlefield.terrain import why_not_fly
from tdgs_desktop.rules.combat.movement.walking import fall, take_hazard_damage
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def set_height(draft: Draft, combatant_id: Id, height: int) -> None:
    change_combatant(draft, combatant_id, height=height)
    fight = fight_of(draft, combatant_id)
    if fight.encounter.running:
        who = fight.ref(fight.combatant(combatant_id))
        draft.log(SimpleEvent(EventKind.FLEW if height else EventKind.LANDED, who, number=height))
        take_hazard_damage(draft, combatant_id)


def fall_unless_flying(draft: Draft, combatant_id: Id) -> None:
    """Brings down one who cannot stay up. That hurts only in a fight that is being played."""
    fight = fight_of(draft, combatant_id)
    flyer = fight.combatant(combatant_id)
    if not why_not_fly(fight, flyer):
        return
    if fight.encounter.running and not fight.entity(flyer).dead:
        fall(draft, combatant_id, flyer.height)
        take_hazard_damage(draft, combatant_id)
    else:
        change_combatant(draft, combatant_id, height=0)
