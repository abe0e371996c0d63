"""Characters whose players are absent: they are in no encounter, and have their places back on return."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.setup.combatants import remove_combatants, seat, welcome
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.encounter import Phase, Side


def excuse_the_absent(draft: Draft, encounter_id: Id) -> None:
    fight = Fight(draft.campaign, encounter_id)
    if ids := [each.id for each in fight.combatants if fight.entity(each).absent]:
        remove_combatants(draft, ids)


def bring_back(draft: Draft, entity_id: Id, encounter_id: Id) -> None:
    """Seats one who has left again: where they were placed, or once play has begun, with the party."""
    fight = Fight(draft.campaign, encounter_id)
    for old in map(fight.combatant, fight.encounter.departed):
        if old.entity_id == entity_id:
            party = [x.square for x in fight.combatants if x.side is Side.PARTY and x.square]
            near = party[0] if party and fight.encounter.phase is not Phase.PREPARING else old.square
            welcome(draft, encounter_id, [seat(draft, encounter_id, fight.entity(old), None, near)])
