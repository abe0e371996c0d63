"""Leaving a fight: combatants, summoned creatures and zones."""

from collections.abc import Callable, Collection

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.ties import let_go, release
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, read_fight
from tdgs_desktop.rules.model.encounter import Combatant, Phase, PlacedZone, Side, Summoning
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def take_out(draft: Draft, fight: Fight, ids: Collection[Id]) -> None:
    """Takes combatants out of a fight, and ends what they kept up. It does not move the fight on."""
    encounter, began = draft.campaign.encounters[fight.id], fight.encounter.phase is not Phase.PREPARING
    # They are kept for XP and Reset, and the absent for their return.
    departed = [id for id in ids if began or fight.entity(fight.combatant(id)).absent]
    for combatant in map(fight.combatant, ids) if encounter.running else ():
        release(draft, [combatant.entity_id])
        draft.log(SimpleEvent(EventKind.LEFT, fight.ref(combatant)))
    lists = {name: getattr(encounter, name) for name in ("members", "order", "fixed_order", "active")}
    kept = {name: tuple(id for id in before if id not in ids) for name, before in lists.items()}
    change_encounter(draft, encounter.id, departed=(*encounter.departed, *departed), **kept)
    for id in () if encounter.running else ids:
        if id not in departed:
            discard(draft, fight.combatant(id))
        elif id not in fight.fallen or fight.combatant(id).side is Side.PARTY:  # A body may still owe XP.
            change_combatant(draft, id, waiting=True)  # It is no part of the next fight.


def discard(draft: Draft, combatant: Combatant) -> None:
    entity = draft.entity(combatant.entity_id)
    draft.remove(combatant, *([entity] if entity.roster is Roster.COPY else []))


def end_zones(draft: Draft, encounter_id: Id, ends: Callable[[PlacedZone], bool]) -> None:
    encounter = draft.campaign.encounters[encounter_id]
    if ending := {each.id: each.payload.name for each in encounter.zones if ends(each)}:
        zones = tuple(each for each in encounter.zones if each.id not in ending)
        inside = {key: ids for key, ids in encounter.inside.items() if key not in ending}
        change_encounter(draft, encounter_id, zones=zones, inside=inside)
        for name in ending.values():
            draft.log(SimpleEvent(EventKind.ZONE_ENDED, name=name))


def dismiss(draft: Draft, encounter_id: Id, ends: Callable[[Summoning], bool]) -> None:
    fight = read_fight(draft, encounter_id)
    if ids := [each.id for each in fight.combatants if each.summoned and ends(each.summoned)]:
        take_out(draft, fight, ids)


def end_ties(draft: Draft, encounter_id: Id) -> None:
    """Ends every grip in a fight that is over, and all that its creatures kept up."""
    fight = Fight(draft.campaign, encounter_id)
    entities = [fight.entity(each) for each in fight.combatants]
    if fight.encounter.running:
        let_go(draft, {each.id for each in entities})
    release(draft, {each.id for each in entities if each.roster is Roster.COPY})
