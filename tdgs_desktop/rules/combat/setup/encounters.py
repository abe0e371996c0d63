"""Making, copying, resetting and deleting encounters."""

from dataclasses import replace

from tdgs_desktop.rules.combat.actions.departing import discard, end_ties
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.maps.things import without_additions
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import unused_name
from tdgs_desktop.rules.model.encounter import Combatant, CombatState, Encounter, FightProgress, Phase
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def new_encounter(draft: Draft, id: Id, name: str = "Encounter", *, on_grid: bool = True) -> None:
    campaign = draft.campaign
    name = unused_name(name, campaign.encounters.values())
    grid = BattleMap(id=draft.new_id(), name=unused_name(f"{name} map", campaign.maps.values()))
    draft.put(
        Encounter(
            id=id, name=name, structure=campaign.settings.structure, map_id=grid.id if on_grid else None
        )
    )
    if on_grid:
        draft.put(grid)


def rename_encounter(draft: Draft, id: Id, name: str) -> None:
    others = (each for each in draft.campaign.encounters.values() if each.id != id)
    if not name.strip() or unused_name(name.strip(), others) != name.strip():
        raise Refusal("An encounter needs a name of its own.")
    change_encounter(draft, id, name=name.strip())


def set_structure(draft: Draft, id: Id, structure: Structure) -> None:
    fight = open_fight(draft, id)
    if fight.encounter.running:
        raise Refusal("The turn structure cannot change in mid-fight. End the scene or reset it first.")
    change_encounter(draft, id, structure=structure, order=(), fixed_order=())
    draft.put(*(replace(each, initiative=None, apart=False, tie_breaks=()) for each in fight.combatants))


def reset_encounter(draft: Draft, id: Id) -> None:
    """Puts creatures, positions, doors and fog back as they began. Characters stay as they are."""
    encounter = open_fight(draft, id).encounter
    if encounter.phase is Phase.PREPARING:
        raise Refusal(f"{encounter.name} has not begun.")
    members = []
    end_ties(draft, id)
    for combatant in _everyone(draft, encounter):
        entity, starting_state = draft.entity(combatant.entity_id), combatant.starting_state
        if starting_state is None and (entity.roster is Roster.COPY or combatant.id in encounter.departed):
            discard(draft, combatant)  # It came in after the start.
            continue
        draft.put(
            _as_it_began(combatant),
            *([starting_state.copy] if starting_state and starting_state.copy else []),
        )
        members.append(combatant.id)
    draft.put(replace(_unplayed(encounter), members=tuple(members)))
    draft.log(SimpleEvent(EventKind.RESET))


def duplicate_encounter(draft: Draft, id: Id, new_id: Id, *, rehearsal: bool = False) -> None:
    """Copies an encounter as it began. A rehearsal copies the characters too, so nothing is kept."""
    encounter = draft.campaign.encounters.need(id)
    began = encounter.phase is not Phase.PREPARING
    members = []
    for combatant in _everyone(draft, encounter):
        entity, starting_state = draft.entity(combatant.entity_id), combatant.starting_state
        if began and starting_state is None:
            continue
        if entity.roster is Roster.COPY or rehearsal:
            entity = starting_state.copy if starting_state and starting_state.copy else entity
            entity = replace(entity, id=draft.new_id(), roster=Roster.COPY, encounter_id=new_id)
            draft.put(entity)
        members.append(
            replace(_as_it_began(combatant), id=draft.new_id(), encounter_id=new_id, entity_id=entity.id)
        )
    name = unused_name(
        encounter.name + (" (rehearsal)" if rehearsal else ""), draft.campaign.encounters.values()
    )
    ids, rehearsal = tuple(each.id for each in members), rehearsal or encounter.rehearsal
    draft.put(*members, replace(_unplayed(encounter), id=new_id, name=name, members=ids, rehearsal=rehearsal))


def delete_encounter(draft: Draft, id: Id) -> None:
    """Deletes an encounter. Its map stays, as it may serve others."""
    encounter = draft.campaign.encounters.need(id)
    end_ties(draft, id)
    for combatant in _everyone(draft, encounter):
        discard(draft, combatant)
    draft.remove(encounter)


def _everyone(draft: Draft, encounter: Encounter) -> list[Combatant]:
    return [draft.campaign.combatants[id] for id in (*encounter.members, *encounter.departed)]


def _as_it_began(old: Combatant) -> Combatant:
    stood = old.starting_state or old
    return replace(
        old,
        side=stood.side,
        square=stood.square,
        hidden=stood.hidden,
        height=stood.height,
        surprised=old.surprised if stood.surprised is None else stood.surprised,
        waiting=False,
        **vars(CombatState()),
    )


def _unplayed(old: Encounter) -> Encounter:
    if old.phase is not Phase.PREPARING:
        old = replace(
            without_additions(old), toggled_doors=old.starting_doors, revealed=old.starting_revealed
        )
    return replace(old, **vars(FightProgress()))
