"""Builds the sample's encounters: their maps, who stands where, and the things to be found."""

from itertools import pairwise

from tdgs_desktop.exchange.pack import id_for
from tdgs_desktop.exchange.sample.files import PIXELS_PER_SQUARE, Toml, by_id, marked
from tdgs_desktop.rules.combat.setup.combatants import add_combatants
from tdgs_desktop.rules.combat.setup.encounters import new_encounter, set_structure
from tdgs_desktop.rules.combat.turns.joining import set_group
from tdgs_desktop.rules.commands.things import AddDoor, AddRoom, EditThing
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.maps.containers import add_container, put_in
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.maps.editing import add_map, set_picture
from tdgs_desktop.rules.maps.fog import set_party_sight
from tdgs_desktop.rules.maps.lights import add_light, set_ambient
from tdgs_desktop.rules.maps.placing import place_all
from tdgs_desktop.rules.maps.things import add_trap, edit_thing, set_state
from tdgs_desktop.rules.model.battle_map import BattleMap, Cover, Light, LightSource, Terrain, WallKind
from tdgs_desktop.rules.model.encounter import Wave


def add_encounter(draft: Draft, scene: Toml, picture_id: Id) -> None:
    id, map_id = id_for("encounter", scene["name"]), _add_map(draft, scene["map"], picture_id)
    new_encounter(draft, id, scene["name"], on_grid=False)
    change_encounter(draft, id, map_id=map_id, notes=scene["notes"].strip())
    set_structure(draft, id, Structure(scene["structure"]))
    for door in scene.get("secret_door", ()):
        _add_secret_door(draft, id, map_id, door)
    for trap in scene.get("trap", ()):
        _add_trap(draft, id, trap)
    for container in scene.get("container", ()):
        _add_container(draft, id, container)
    _place(draft, id, scene)
    for group in scene.get("group", ()):
        wave = Wave(**group["wave"]) if "wave" in group else None
        set_group(draft, _place(draft, id, group), group["name"], wave)
    if scene.get("fog"):
        set_party_sight(draft, id, True)


def key_rooms(draft: Draft, scene: Toml) -> None:
    encounter_id = id_for("encounter", scene["name"])
    for room in scene.get("room", ()):
        AddRoom(encounter_id, id := draft.new_id(), tuple(room["inside"])).run(draft)
        EditThing(encounter_id, id, _only(room, "name", "read_aloud", "notes")).run(draft)


def _add_map(draft: Draft, plan: Toml, picture_id: Id) -> Id:
    id, width = draft.new_id(), len(plan["rows"][0])
    add_map(draft, BattleMap(id=id, name=plan["name"], width=width, height=len(plan["rows"])))
    set_picture(draft, id, picture_id, width * PIXELS_PER_SQUARE)
    for mark, ground in plan["ground"].items():
        kinds = {
            "terrain": Terrain(ground.get("terrain", Terrain.NORMAL)),
            "cover": Cover(ground.get("cover", Cover.NONE)),
        }
        paint(draft, id, marked(plan, mark), **ground | kinds)
    for kind in WallKind:
        for line in plan.get(kind.lower() + "s", ()):
            add_walls(draft, id, pairwise((float(x), float(y)) for x, y in line), kind)
    set_ambient(draft, id, Light(plan.get("ambient", Light.BRIGHT)))
    for light in plan.get("lights", ()):
        add_light(draft, id, LightSource(**light | {"at": tuple(light["at"])}))
    return id


def _place(draft: Draft, encounter_id: Id, group: Toml) -> list[Id]:
    everyone = []
    for name, squares in group["places"].items():
        joined = add_combatants(draft, encounter_id, draft.entity(id_for("creature", name)), len(squares))
        place_all(draft, {each: (x, y) for each, (x, y) in zip(joined, squares, strict=True)})
        for each in joined if name in group.get("hidden", ()) else ():
            change_combatant(draft, each, hidden=True)
        everyone += joined
    return everyone


def _add_secret_door(draft: Draft, encounter_id: Id, map_id: Id, door: Toml) -> None:
    """It is no part of the map's plan, so that the picture has plain wall there."""
    add_walls(draft, map_id, pairwise((float(x), float(y)) for x, y in door["on"]), WallKind.DOOR)
    newest = max(wall.id for wall in draft.campaign.maps[map_id].walls if wall.kind is WallKind.DOOR)
    AddDoor(encounter_id, id := draft.new_id(), newest, "hidden").run(draft)
    edit_thing(draft, encounter_id, id, **_only(door, "name", "search"))


def _add_trap(draft: Draft, encounter_id: Id, trap: Toml) -> None:
    add_trap(draft, encounter_id, id := draft.new_id(), map(tuple, trap["squares"]))
    fields = _only(trap, "name", "notes", "stat", "search", "disable")
    edit_thing(draft, encounter_id, id, ability_id=id_for("ability", trap["ability"]), **fields)


def _add_container(draft: Draft, encounter_id: Id, container: Toml) -> None:
    add_container(draft, encounter_id, id := draft.new_id(), tuple(container["square"]))
    edit_thing(draft, encounter_id, id, name=container["name"])
    put_in(draft, encounter_id, id, by_id("item", container["gear"]).items(), container["coin"])
    if key := container.get("key"):
        edit_thing(draft, encounter_id, id, key_id=id_for("item", key), pick_lock=container["pick_lock"])
        set_state(draft, encounter_id, id, locked=True)


def _only(table: Toml, *keys: str) -> Toml:
    return {key: table[key] for key in keys}
