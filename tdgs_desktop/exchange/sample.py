"""The sample campaign, built from resources/sample/ through the same actions that a GM uses."""

import tomllib
from dataclasses import replace
from hashlib import sha256
from itertools import count, pairwise
from random import Random
from typing import Any

from tdgs_desktop.exchange.pack import id_for
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.rules.characters.advancement import buy_levels, buy_stat
from tdgs_desktop.rules.characters.editing import add_entity, at_full_hp
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import learn, set_level
from tdgs_desktop.rules.characters.possessions import add_free_text, add_item, describe, set_purse
from tdgs_desktop.rules.combat.setup.combatants import add_combatants
from tdgs_desktop.rules.combat.setup.encounters import new_encounter, set_structure
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.maps.drawing import add_walls, paint
from tdgs_desktop.rules.maps.editing import add_map, set_picture
from tdgs_desktop.rules.maps.fog import set_party_sight
from tdgs_desktop.rules.maps.placing import place_all
from tdgs_desktop.rules.model.battle_map import BattleMap, Cover, Terrain, WallKind
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster, Source
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.party.journal import add_note, rename_note, write_note
from tdgs_desktop.rules.sheet.sheet import sheet_of

FOLDER = RESOURCES / "sample"
PICTURES = FOLDER / "pictures"
PIXELS_PER_SQUARE = 80
Toml = dict[str, Any]


class BuildSample(Command):
    """Adds the sample's party, foes, encounters, stash and journal to the starter library."""

    label = "Build the sample"
    picture_ids: dict[str, Id]  # By the name of the file.

    def run(self, draft: Draft) -> None:
        story = read_toml("story")
        draft.put(replace(draft.campaign.settings, name=story["name"]))
        for hero in read_toml("party")["hero"]:
            _add_hero(draft, hero, self.picture_ids[hero["picture"]])
        for foe in read_toml("foes")["foe"]:
            _add_foe(draft, foe, self.picture_ids[foe["picture"]])
        for name in story["encounters"]:
            scene = read_toml(name)
            _add_encounter(draft, scene, _add_map(draft, scene["map"], self.picture_ids[name]))
        _fill_stash(draft, story["stash"])
        _write_journal(draft, story["note"])


def sample_campaign(starter: Campaign) -> tuple[Campaign, list[bytes]]:
    """The campaign, and the pictures that it points at."""
    pictures = {path.stem: path.read_bytes() for path in sorted(PICTURES.glob("*.webp"))}
    command = BuildSample({name: sha256(data).hexdigest() for name, data in pictures.items()})
    numbers = count()
    played = run_command(starter, command, Dice(Random(0)), lambda: id_for("sample", str(next(numbers))))
    return played.campaign, list(pictures.values())


def read_toml(name: str) -> Toml:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def marked(plan: Toml, mark: str) -> list[Square]:
    """The squares that bear this letter in a map's rows."""
    return [(x, y) for y, row in enumerate(plan["rows"]) for x, each in enumerate(row) if each == mark]


def _add_hero(draft: Draft, hero: Toml, portrait_id: Id) -> None:
    """Adds a character at level 1, who then pays for all the rest out of the XP that they have earned."""
    id, classes = id_for("creature", hero["name"]), _by_id("class", hero["classes"])
    plan = CharacterPlan(
        name=hero["name"],
        race_id=id_for("race", hero["race"]),
        method=Method.TYPE,
        typed=_stats(hero),
        classes={next(iter(classes)): 1},
        items=_by_id("item", hero["gear"]),
        purse=hero["purse"],
        portrait_id=portrait_id,
        story=hero["story"].strip(),
    )
    create_character(draft, plan, id)
    for reason, amount in hero["earned"].items():
        award_xp(draft, id, amount, reason)
    for class_id, level in classes.items():
        buy_levels(draft, id, class_id, level)
    for stat in hero.get("bought", ()):
        buy_stat(draft, id, Stat(stat))
    for name, level in hero["abilities"].items():
        _add_ability(draft, id, name, level, waived=name in hero.get("waived", ()))
    for name, quantity in hero.get("stowed", {}).items():
        add_item(draft, id, id_for("item", name), quantity)
    _add_keepsakes(draft, id, hero["keepsakes"])
    draft.put(at_full_hp(draft.campaign, draft.entity(id)))


def _add_foe(draft: Draft, foe: Toml, portrait_id: Id) -> None:
    id = id_for("creature", foe["name"])
    creature = Entity(
        id=id,
        name=foe["name"],
        roster=Roster.BESTIARY,
        type="Creature",
        size=Size(foe["size"]),
        stats=_stats(foe),
        portrait_id=portrait_id,
        emblem=foe["emblem"],
        story=foe["story"],
        tags=tuple(foe.get("tags", ())),
    )
    add_entity(draft, creature)
    for name, level in foe.get("abilities", {}).items():
        _add_ability(draft, id, name, level)
    for item_id, quantity in _by_id("item", foe.get("gear", {})).items():
        acquire(draft, id, item_id, quantity)


def _add_ability(draft: Draft, entity_id: Id, name: str, level: int, *, waived: bool = False) -> None:
    ability = draft.campaign.entry(Ability, id_for("ability", name))
    if ability.id in sheet_of(draft.campaign, draft.entity(entity_id)).held:
        set_level(draft, entity_id, ability.id, level)
    else:
        source = Source.RACE if ability.type is AbilityType.TRAIT else Source.TRAINING
        learn(draft, entity_id, ability.id, level, source, ability.prerequisites if waived else ())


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
    return id


def _add_encounter(draft: Draft, scene: Toml, map_id: Id) -> None:
    id = id_for("encounter", scene["name"])
    new_encounter(draft, id, scene["name"], on_grid=False)
    change_encounter(draft, id, map_id=map_id, notes=scene["notes"].strip())
    set_structure(draft, id, Structure(scene["structure"]))
    for name, squares in scene["places"].items():
        joined = add_combatants(draft, id, draft.entity(id_for("creature", name)), len(squares))
        place_all(draft, {each: (x, y) for each, (x, y) in zip(joined, squares, strict=True)})
        for each in joined if name in scene.get("hidden", ()) else ():
            change_combatant(draft, each, hidden=True)
    if scene.get("fog"):
        set_party_sight(draft, id, True)


def _fill_stash(draft: Draft, stash: Toml) -> None:
    set_purse(draft, STASH_ID, stash["purse"])
    for item_id, quantity in _by_id("item", stash["gear"]).items():
        add_item(draft, STASH_ID, item_id, quantity)
    _add_keepsakes(draft, STASH_ID, stash["keepsakes"])


def _add_keepsakes(draft: Draft, holder_id: Id, keepsakes: list[Toml]) -> None:
    for each in keepsakes:
        id = add_free_text(draft, holder_id, each["name"])
        describe(draft, holder_id, id, each["name"], each.get("weight", 0.0), each["note"])


def _write_journal(draft: Draft, notes: list[Toml]) -> None:
    """Adds the notes. Every title comes first, so that they can link to one another."""
    ids = [id_for("note", note["name"]) for note in notes]
    for id, note in zip(ids, notes, strict=True):
        add_note(draft, id, note.get("date"))
        rename_note(draft, id, note["name"])
    for id, note in zip(ids, notes, strict=True):
        write_note(draft, id, note["text"].strip())


def _stats(someone: Toml) -> dict[Stat, int]:
    return {stat: someone["stats"][stat] for stat in Stat}


def _by_id(noun: str, numbers: dict[str, int]) -> dict[Id, int]:
    return {id_for(noun, name): number for name, number in numbers.items()}
