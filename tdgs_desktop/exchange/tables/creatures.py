"""A creature as a row of a table: the plain layout, without its sections."""

from typing import Any

from tdgs_desktop.exchange.bundle import FileEntity
from tdgs_desktop.exchange.characters.layout import layout_json, read_flat_layout
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.sheet.sheet import sheet_of

COLUMNS = (
    "Name", "Type", "Race", "Size", *Stat, "HP", "Classes", "Skills", "Spells", "Traits",
    "Weapons", "Armor", "Accessories", "Items", "Tags", "Notes",
)  # fmt: skip


def read_creature(source: SourceValue) -> FileEntity:
    found = Fields(source)
    layout, stated = read_flat_layout(found), found.get("HP", "Max HP").optional(words.whole, None)
    found.report_unknown()
    roster = Roster.CHARACTER if layout.type == "Player" else Roster.BESTIARY
    return FileEntity(source, roster, layout=layout, stated_hp=stated)


def creature_fields(campaign: Campaign, entity: Entity) -> dict[str, str]:
    layout = layout_json(campaign, entity)
    identity, abilities = layout["identity"], layout["abilities"]
    return {
        **{name.title(): identity[name] or "" for name in ("name", "type", "race", "size")},
        **{stat.upper(): str(value) for stat, value in layout["stats"].items()},
        "HP": str(sheet_of(campaign, entity).max_hp.total),
        "Classes": _cell([f"{each['class']} {each['level']}" for each in identity["class_levels"]]),
        "Skills": _cell([f"{each['name']} Lv{each['level']}" for each in abilities["skills"]]),
        "Spells": _cell([each["name"] for each in abilities["spells"]]),
        "Traits": _cell(abilities["traits"]),
        **{group.title(): _cell(list(map(_counted, lines))) for group, lines in layout["equipment"].items()},
        "Tags": _cell(list(entity.tags)),
        "Notes": entity.notes,
    }


def _counted(line: dict[str, Any]) -> str:
    return f"{line['name']} x{line['quantity']}" if line["quantity"] > 1 else str(line["name"])


def _cell(members: list[str]) -> str:
    """Joins a list into one cell, so that reading will not divide a member at its commas."""
    return "; ".join(members) + ";" * (len(members) == 1 and "," in members[0])
