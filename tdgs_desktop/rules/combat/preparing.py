"""Making encounters and filling them."""

from dataclasses import replace

from tdgs_desktop.rules.campaign import unused_name
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.characters.entity import Roster
from tdgs_desktop.rules.combat.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.combat.fight import change_encounter, enter
from tdgs_desktop.rules.combat.placing import free_square
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.battle_map import BattleMap
from tdgs_desktop.rules.records import Id


def new_encounter(draft: Draft, id: Id, name: str = "Encounter") -> None:
    name = unused_name(name, draft.campaign.encounters.values())
    grid = BattleMap(id=draft.new_id(), name=unused_name(f"{name} map", draft.campaign.maps.values()))
    draft.put(grid, Encounter(id=id, name=name, structure=draft.campaign.settings.structure, map_id=grid.id))


def add_combatant(draft: Draft, encounter_id: Id, entity_id: Id) -> Id:
    """A character joins as itself; a bestiary creature as a numbered copy."""
    fight, entity = enter(draft, encounter_id), draft.entity(entity_id)
    if entity.roster is Roster.BESTIARY:
        copy = replace(
            entity,
            id=draft.new_id(),
            name=unused_name(entity.name, map(fight.entity, fight.combatants)),
            roster=Roster.COPY,
            encounter_id=encounter_id,
            pattern_id=entity.id,
        )
        entity = at_full_hp(draft.campaign, copy)
        draft.put(entity)
    side = Side.PARTY if entity.is_player else Side.FOES
    combatant = Combatant(id=draft.new_id(), encounter_id=encounter_id, entity_id=entity.id, side=side)
    draft.put(replace(combatant, square=free_square(enter(draft, encounter_id), combatant)))
    order = (*fight.encounter.order, combatant.id) if fight.encounter.running else ()
    change_encounter(draft, encounter_id, members=(*fight.encounter.members, combatant.id), order=order)
    return combatant.id
