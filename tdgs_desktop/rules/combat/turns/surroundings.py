"""Keeping each entity's surroundings true, and zones striking those who enter or start a turn in them."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.battlefield.zones import zones_by_occupant, zones_of
from tdgs_desktop.rules.combat.attacks.delivery import deliver_unrolled
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight, read_fight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Surroundings, ZoneStay
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.parts import Aura, Catches
from tdgs_desktop.rules.sheet.requirements import fact_key
from tdgs_desktop.rules.sheet.sheet import asked_of_a_fight


def survey(draft: Draft, encounter_id: Id) -> list[tuple[Combatant, str]]:
    """Notes on each member the zones that it is in and the facts that its effects ask for.

    Returns those who have entered a zone, each with its name.
    """
    fight = read_fight(draft, encounter_id)
    zones, entered = zones_by_occupant(fight), []
    for each in fight.combatants if zones_of(fight) else fight.fighting:
        entity, sheet = fight.entity(each), fight.sheet(each)
        if not (each.id in zones or entity.surroundings or asked_of_a_fight(sheet)):
            continue
        # The sheet itself counts its own auras for allies.
        own = {
            x.source for x in sheet.effects(Aura) if x.effect.catches is Catches.ALLIES and not entity.down
        }
        stays = tuple(
            ZoneStay(name, x.payload.source_id, x.payload.level, () if name in own else x.rules.effects)
            for name, x in zones.get(each.id, {}).items()
        )
        facts = _facts(fight, each)
        now = Surroundings(stays, facts) if stays or facts else None
        if now != entity.surroundings:
            before = {stay.name for stay in (entity.surroundings or Surroundings()).zones}
            entered += [(each, stay.name) for stay in stays if stay.name not in before]
            draft.change_entity(entity.id, surroundings=now)
    return entered


def strike(draft: Draft, combatant: Combatant, name: str | None = None, at: Square | None = None) -> None:
    """Has the zone of this name, or every zone that a combatant is in, strike it, once a turn.

    `at` is a square that it has only passed over.
    """
    encounter_id = combatant.encounter_id
    then = read_fight(draft, encounter_id)
    if at:
        then = Fight(draft.campaign.with_record(replace(combatant, square=at)), encounter_id)
    for zone in zones_by_occupant(then).get(combatant.id, {}).values():
        fight = open_fight(draft, encounter_id)
        if name not in (None, zone.name) or (zone.name, combatant.id) in fight.encounter.struck:
            continue
        payload = Situation.of(fight, zone.payload, combatant.entity_id).judged(zone.payload)
        if payload.use.outcomes:
            change_encounter(draft, encounter_id, struck=(*fight.encounter.struck, (zone.name, combatant.id)))
            draft.log(SimpleEvent(EventKind.ZONE_STRUCK, fight.ref(combatant), name=zone.name))
            deliver_unrolled(draft, fight, payload, combatant)


def _facts(fight: Fight, combatant: Combatant) -> dict[str, bool]:
    facts = dict[str, bool]()
    for each, source_id in asked_of_a_fight(fight.sheet(combatant)):
        if (answer := Situation(fight, combatant.entity_id).answer(source_id, each)) is not None:
            facts[fact_key(fight.campaign, each, source_id)] = answer
    return facts
