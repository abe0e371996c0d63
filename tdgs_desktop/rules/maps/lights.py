"""A map's ambient light and the lights that stand on it, and carried lights that are dropped there."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.equipment import missing_slots, set_equipped
from tdgs_desktop.rules.characters.possessions import (
    add_item,
    drop,
    give,
    holder_of,
    item_of,
    possession_name,
    possession_of,
    receive,
)
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.battle_map import MAX_LIGHT_RADIUS, MAX_LIGHTS, Light, LightSource
from tdgs_desktop.rules.model.campaign import Campaign, Stash
from tdgs_desktop.rules.model.effects import ShedLight
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.entity import Entity, Possession
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.markers import DroppedLight
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of


def set_ambient(draft: Draft, map_id: Id, level: Light) -> None:
    draft.put(replace(draft.campaign.maps.need(map_id), ambient=level))


def add_light(draft: Draft, map_id: Id, light: LightSource) -> None:
    battle_map, (x, y) = draft.campaign.maps.need(map_id), light.at
    if not (0 <= x <= battle_map.width and 0 <= y <= battle_map.height):
        raise Refusal("That is off the map.")
    if not 0 <= light.bright <= light.dim <= MAX_LIGHT_RADIUS:
        raise Refusal(
            f"A light is dim at least as far as it is bright, and at most {MAX_LIGHT_RADIUS} squares."
        )
    if len(battle_map.lights) >= MAX_LIGHTS:
        raise Refusal(f"A map has at most {MAX_LIGHTS:,} lights.")
    draft.put(replace(battle_map, lights=(*battle_map.lights, light)))


def remove_light(draft: Draft, map_id: Id, light: LightSource) -> None:
    battle_map = draft.campaign.maps.need(map_id)
    draft.put(replace(battle_map, lights=tuple(each for each in battle_map.lights if each != light)))


def light_of(campaign: Campaign, possession: Possession) -> ShedLight | None:
    """The light that a thing gives while it is equipped, whoever has it."""
    return _light_from(item_of(campaign, possession))


def _light_from(item: Item | None) -> ShedLight | None:
    effects = item.effects if item and item.slots else ()
    return next((each for each in effects if isinstance(each, ShedLight) and not each.only_when), None)


def lights_to_hand(fight: Fight, taker: Combatant) -> list[tuple[Item, Entity | Stash | None]]:
    """Each light that could be handed to someone, with whoever has one to spare. None: it would be new."""
    friends = (x for x in fight.combatants if x.side is taker.side and x.id != taker.id)
    holders: list[Entity | Stash] = [*map(fight.entity, friends)]
    if taker.side is Side.PARTY and not fight.encounter.rehearsal:
        holders.insert(0, fight.campaign.stash)
    items = filter(_light_from, fight.campaign.entries(Item))
    found = [(item, next((x for x in holders if _spare(x, item.id)), None)) for item in items]
    return sorted(found, key=lambda each: (each[1] is None, each[0].value))


def hand_light(draft: Draft, entity_id: Id, item_id: Id, giver_id: Id | None) -> None:
    """Gives an entity a light, unless it is its own, and lights it, putting away what it must."""
    if giver_id is None:
        add_item(draft, entity_id, item_id)
    elif giver_id != entity_id and (spare := _spare(holder_of(draft.campaign, giver_id), item_id)):
        give(draft, giver_id, entity_id, spare, 1)
    if (id := _spare(draft.entity(entity_id), item_id)) is None:
        raise Refusal("That light is no longer there.")
    if held := put_away_for(draft.sheet(entity_id), draft.campaign.entry(Item, item_id)):
        set_equipped(draft, entity_id, held.id, False)
    set_equipped(draft, entity_id, id, True)


def put_away_for(sheet: Sheet, light: Item) -> Possession | None:
    """What one whose hands are full would miss least: the cheapest thing, and a weapon last."""
    gear = sheet.gear if missing_slots(sheet, light) else ()
    held = [(own, x) for own, x in gear if own.equipped and x and x.slots.keys() & light.slots.keys()]
    held.sort(key=lambda each: (each[1].cursed, each[1].use is not None, each[1].value))
    return held[0][0] if held else None


def _spare(holder: Entity | Stash, item_id: Id) -> Id | None:
    return next((x.id for x in holder.possessions if x.item_id == item_id and not x.equipped), None)


def drop_light(draft: Draft, combatant_id: Id, possession_id: Id) -> None:
    """Leaves one of a stack burning on its bearer's square."""
    bearer = draft.campaign.combatants.need(combatant_id)
    fight = Fight(draft.campaign, bearer.encounter_id)
    thing = possession_of(fight.entity(bearer), possession_id)
    name, light = possession_name(draft.campaign, thing), light_of(draft.campaign, thing)
    if light is None:
        raise Refusal(f"{name} gives no light.")
    if not (fight.board and bearer.square):
        raise Refusal(f"{fight.name(bearer)} is not on the map.")
    left = replace(
        drop(draft, bearer.entity_id, thing.id, 1), id=draft.new_id(), equipped=False, container_id=None
    )
    lying = DroppedLight(name, bearer.square, light.bright, light.dim, left)
    change_encounter(draft, bearer.encounter_id, dropped_lights=(*fight.encounter.dropped_lights, lying))


def can_pick_up(fight: Fight, combatant: Combatant, light: DroppedLight) -> bool:
    """Whether it is on its feet, and on or beside a dropped light."""
    place = fight.places.get(combatant.id)
    return place is not None and place.gap(Footprint(*light.square)) <= 1 and not fight.entity(combatant).down


def take_light(draft: Draft, encounter_id: Id, possession_id: Id, entity_id: Id | None) -> None:
    """Takes a dropped light off the map. Whoever picks it up keeps it lit, if they have room to."""
    lying = draft.campaign.encounters.need(encounter_id).dropped_lights
    light = next((each for each in lying if each.possession.id == possession_id), None)
    if light is None:
        raise Refusal("That light is no longer there.")
    change_encounter(draft, encounter_id, dropped_lights=tuple(each for each in lying if each is not light))
    if entity_id:
        id, item = receive(draft, entity_id, light.possession), item_of(draft.campaign, light.possession)
        if item and not missing_slots(sheet_of(draft.campaign, draft.entity(entity_id)), item):
            set_equipped(draft, entity_id, id, True)
