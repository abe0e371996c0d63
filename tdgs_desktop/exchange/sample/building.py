"""Builds the sample: its party, foes, stash and journal."""

from dataclasses import replace
from hashlib import sha256
from itertools import count
from random import Random

from tdgs_desktop.exchange.pack import id_for, shipped_records
from tdgs_desktop.exchange.sample.encounters import add_encounter, key_rooms
from tdgs_desktop.exchange.sample.files import PICTURES, Toml, by_id, read_toml
from tdgs_desktop.rules.characters.advancement import buy_levels, buy_stat
from tdgs_desktop.rules.characters.editing import add_entity, at_full_hp
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.learning import learn, set_level
from tdgs_desktop.rules.characters.possessions import add_free_text, add_item, describe, set_purse
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import STASH_ID, Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster, Source
from tdgs_desktop.rules.model.entries import Ability, AbilityType
from tdgs_desktop.rules.party.journal import add_note, rename_note, write_note
from tdgs_desktop.rules.sheet.sheet import sheet_of


class BuildSample(Command):
    """Adds the sample's own cards, party, foes, encounters, stash and journal to the starter library."""

    label = "Build the sample"
    picture_ids: dict[str, Id]  # By the name of the file.

    def run(self, draft: Draft) -> None:
        story = read_toml("story")
        draft.put(replace(draft.campaign.settings, name=story["name"]))
        draft.put(*shipped_records(read_toml("library"), "library.toml"))
        for hero in read_toml("party")["hero"]:
            _add_hero(draft, hero, self.picture_ids[hero["picture"]])
        for foe in read_toml("foes")["foe"]:
            _add_foe(draft, foe, self.picture_ids[foe["picture"]])
        scenes = {name: read_toml(name) for name in story["encounters"]}
        for name, scene in scenes.items():
            add_encounter(draft, scene, self.picture_ids[name])
        _fill_stash(draft, story["stash"])
        _write_journal(draft, story["note"], self.picture_ids)
        for scene in scenes.values():  # Last, as their notes link to the journal.
            key_rooms(draft, scene)


def sample_campaign(starter: Campaign) -> tuple[Campaign, list[bytes]]:
    """The campaign, and the pictures that it points at."""
    pictures = {path.stem: path.read_bytes() for path in sorted(PICTURES.glob("*.webp"))}
    command = BuildSample({name: sha256(data).hexdigest() for name, data in pictures.items()})
    numbers = count()
    played = run_command(starter, command, Dice(Random(0)), lambda: id_for("sample", str(next(numbers))))
    return played.campaign, list(pictures.values())


def _add_hero(draft: Draft, hero: Toml, portrait_id: Id) -> None:
    """Adds a character at level 1, who then pays for all the rest out of the XP that they have earned."""
    id, classes = id_for("creature", hero["name"]), by_id("class", hero["classes"])
    plan = CharacterPlan(
        name=hero["name"],
        race_id=id_for("race", hero["race"]),
        method=Method.TYPE,
        typed=_stats(hero),
        classes={next(iter(classes)): 1},
        items=by_id("item", hero["gear"]),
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
    for item_id, quantity in by_id("item", foe.get("gear", {})).items():
        acquire(draft, id, item_id, quantity)


def _add_ability(draft: Draft, entity_id: Id, name: str, level: int, *, waived: bool = False) -> None:
    ability = draft.campaign.entry(Ability, id_for("ability", name))
    if ability.id in sheet_of(draft.campaign, draft.entity(entity_id)).held:
        set_level(draft, entity_id, ability.id, level)
    else:
        source = Source.RACE if ability.type is AbilityType.TRAIT else Source.TRAINING
        learn(draft, entity_id, ability.id, level, source, ability.prerequisites if waived else ())


def _fill_stash(draft: Draft, stash: Toml) -> None:
    set_purse(draft, STASH_ID, stash["purse"])
    for item_id, quantity in by_id("item", stash["gear"]).items():
        add_item(draft, STASH_ID, item_id, quantity)
    _add_keepsakes(draft, STASH_ID, stash["keepsakes"])


def _add_keepsakes(draft: Draft, holder_id: Id, keepsakes: list[Toml]) -> None:
    for each in keepsakes:
        id = add_free_text(draft, holder_id, each["name"])
        describe(draft, holder_id, id, each["name"], each.get("weight", 0.0), each["note"])


def _write_journal(draft: Draft, notes: list[Toml], picture_ids: dict[str, Id]) -> None:
    """Adds the notes. Every title comes first, so that they can link to one another."""
    ids = [id_for("note", note["name"]) for note in notes]
    for id, note in zip(ids, notes, strict=True):
        add_note(draft, id, note.get("date"))
        rename_note(draft, id, note["name"])
    for id, note in zip(ids, notes, strict=True):
        write_note(draft, id, note["text"].strip())
        if "picture" in note:
            draft.put(replace(draft.campaign.notes[id], picture_id=picture_ids[note["picture"]]))


def _stats(someone: Toml) -> dict[Stat, int]:
    return {stat: someone["stats"][stat] for stat in Stat}
