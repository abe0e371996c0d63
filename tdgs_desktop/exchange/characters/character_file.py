"""A character's file: the layout of Document 9 for people, and a `lossless` part for this program."""

from dataclasses import replace
from typing import Any

from tdgs_desktop.exchange.bundle import Bundle, FileEntity
from tdgs_desktop.exchange.characters.layout import layout_json, read_layout
from tdgs_desktop.exchange.characters.lineage import Version, as_exchanged, digest, lineage_of
from tdgs_desktop.exchange.pack import (
    creatures_among,
    format_of,
    library_json,
    read_creatures,
    read_library,
    upgraded_source,
    with_what_they_need,
)
from tdgs_desktop.exchange.pictures import Pictures, portraits_json, read_pictures, with_portrait
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.records import as_json, read_record
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.file_format import FORMAT_VERSION
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.sheet.sheet import sheet_of

_LAYOUT = ("identity", "stats", "abilities", "equipment", "status")


def character_json(campaign: Campaign, entity: Entity, pictures: Pictures | None = None) -> dict[str, Any]:
    sheet, layout, base = sheet_of(campaign, entity), layout_json(campaign, entity), lineage_of(entity).shared
    if base and base.revision == 1 and base.character == as_exchanged(entity):
        base = None  # Passed on untouched, it is the file that it came from.
    _, *carried = with_what_they_need(campaign, [entity])
    creatures = creatures_among(carried)
    return {
        "format_version": FORMAT_VERSION,
        "identity": layout["identity"],
        "stats": layout["stats"],
        "derived": {
            "hp": sheet.max_hp.total,
            "knockout_threshold": sheet.knockout.total,
            "base_power_tier": sheet.base_tier.total,
            "apparent_power_tier": sheet.apparent_tier.total,
            "actions": {action.value: sheet.for_action(action).total for action in BaseAction},
        },
        **layout,
        "lossless": {
            "layout_hash": digest(layout),
            "revision": base.revision + 1 if base else 1,
            "character": as_json(as_exchanged(entity)),
            "last_imported": as_json(base),
            **library_json(carried),
            "creatures": as_json(creatures),
            "pictures": portraits_json([entity, *creatures], pictures),
        },
    }


def read_character(source: SourceValue, bundle: Bundle) -> None:
    top = Fields(source)
    version = format_of(top)
    top.get("derived")
    if (lossless := top.get("lossless")).blank:
        layout = read_layout(top)
        person = (layout.type or "Player") in ("Player", "NPC")
        bundle.entities.append(
            FileEntity(source, Roster.CHARACTER if person else Roster.BESTIARY, layout=layout)
        )
    else:
        _read_whole(top, Fields(upgraded_source("lossless", lossless, version)), bundle)
    top.report_unknown()


def _read_whole(top: Fields, found: Fields, bundle: Bundle) -> None:
    written = digest({section: top.get(section).plain() for section in _LAYOUT})
    edited = written != found.get("layout_hash").value or "notes" in top
    layout = read_layout(top) if edited else None
    read_library(found, bundle)
    source, earlier = found.get("character"), found.get("last_imported")
    entity, base = read_record(Entity, source), None if earlier.blank else read_record(Version, earlier)
    revision = found.get("revision").read(lambda value: words.whole(value, 1), 1)
    pictures = read_pictures(found.get("pictures"))
    if entity:
        roster = Roster.CHARACTER if entity.roster is Roster.CHARACTER else Roster.BESTIARY
        entity = with_portrait(replace(entity, roster=roster), source, pictures, bundle.pictures)
        bundle.entities.append(FileEntity(source, roster, entity, layout, revision, base))
    read_creatures(found, pictures, bundle)
    found.report_unknown()
