"""Making, choosing, sizing and deleting maps. One map serves many encounters."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.maps.placing import place_near
from tdgs_desktop.rules.model.battle_map import MAX_SIDE, BattleMap, squares_across
from tdgs_desktop.rules.model.campaign import named, unused_name
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.things import ThingsInPlay


def add_map(draft: Draft, battle_map: BattleMap, encounter_id: Id | None = None) -> None:
    draft.put(replace(battle_map, name=unused_name(battle_map.name, draft.campaign.maps.values())))
    if encounter_id:
        use_map(draft, encounter_id, battle_map.id)


def use_map(draft: Draft, encounter_id: Id, map_id: Id | None) -> None:
    """Changes an encounter's map. Doors, fog and markers go; tokens stay where the new map has room."""
    encounter = draft.campaign.encounters.need(encounter_id)
    if map_id == encounter.map_id:
        return
    if encounter.things:
        draft.refuse_unless_overridden(
            f"The rooms, traps, locks and containers of {encounter.name} would go."
        )
    change_encounter(draft, encounter_id, rooms=(), doors=(), traps=(), containers=(), **vars(ThingsInPlay()))
    before = Fight(draft.campaign, encounter_id).board
    change_encounter(
        draft, encounter_id, map_id=map_id and draft.campaign.maps.need(map_id).id, toggled_doors=(),
        starting_doors=(), revealed=(), starting_revealed=(), pins=(), trace=None,
        dropped_lights=(), bombs=tuple(replace(bomb, square=None) for bomb in encounter.bombs),
    )  # fmt: skip
    fight = Fight(draft.campaign, encounter_id)
    if board := fight.board:
        fitting = {id for id, place in fight.places.items() if board.fits(place) and board.roomy(place)}
        # Places on an empty grid mean nothing among walls.
        was_empty = before and before.bare and not (before.map.picture_id or before.map.floors)
        if was_empty and encounter.phase is Phase.PREPARING and (board.map.walls or board.map.has_rock):
            fitting.clear()
        _reseat(draft, [id for id in encounter.members if id not in fitting])


def rename_map(draft: Draft, map_id: Id, name: str) -> None:
    name, others = name.strip(), (each for each in draft.campaign.maps.values() if each.id != map_id)
    if not name:
        raise Refusal("A map needs a name.")
    if named(others, name):
        raise Refusal(f"Another map is already called {name}.")
    draft.put(replace(draft.campaign.maps.need(map_id), name=name))


def resize_map(draft: Draft, map_id: Id, width: int, height: int) -> None:
    """Resizes a map. Ground and walls past the new edge are kept, and come back if it grows again."""
    whole_number("The width", width, 1, MAX_SIDE)
    whole_number("The height", height, 1, MAX_SIDE)
    draft.put(replace(draft.campaign.maps.need(map_id), width=width, height=height))


def set_picture(draft: Draft, map_id: Id, picture_id: Id | None, pixels_wide: int = 0) -> None:
    """Sets a map's picture, stretched to its width so that another floor of the same place lines up."""
    battle_map = draft.campaign.maps.need(map_id)
    scale = pixels_wide / battle_map.width if picture_id else battle_map.pixels_per_square
    draft.put(replace(battle_map, picture_id=picture_id, pixels_per_square=scale, picture_origin=(0.0, 0.0)))


def align_picture(draft: Draft, map_id: Id, size: tuple[int, int], scale: float, corner: Point) -> None:
    """Fits the map to its picture: `scale` pixels to a square, with lines through the pixel `corner`."""
    if scale <= 0 or max(size) / scale > MAX_SIDE + 0.1:
        raise Refusal(f"Squares that small would make the map more than {MAX_SIDE} across.")
    # A sliver before the first line is dropped; anything wider gets a square of its own.
    x, y = (round(at % scale - (scale if at % scale > scale / 10 else 0), 2) for at in corner)
    draft.put(replace(draft.campaign.maps.need(map_id), pixels_per_square=scale, picture_origin=(x, y)))
    resize_map(draft, map_id, squares_across(size[0] - x, scale), squares_across(size[1] - y, scale))


def delete_map(draft: Draft, map_id: Id, encounter_id: Id | None = None) -> None:
    """Deletes a map. It warns of encounters that use it, other than `encounter_id`."""
    battle_map = draft.campaign.maps.need(map_id)
    users = [each for each in draft.campaign.encounters.values() if each.map_id == map_id]
    draft.refuse_unless_overridden(
        *(f"{each.name} uses {battle_map.name} too." for each in users if each.id != encounter_id)
    )
    for each in users:
        use_map(draft, each.id, None)
    draft.remove(battle_map)


def _reseat(draft: Draft, combatant_ids: list[Id]) -> None:
    """Finds them squares on a new map. Reset brings them back to these, as the old ones are gone."""
    for id in combatant_ids:
        change_combatant(draft, id, square=None)
    place_near(draft, combatant_ids)
    for each in map(draft.campaign.combatants.need, combatant_ids):
        if each.starting_state:
            change_combatant(draft, each.id, starting_state=replace(each.starting_state, square=each.square))
