"""An item as a row of a table."""

import re
from dataclasses import replace
from functools import partial

from tdgs_desktop.exchange.bundle import FileEntry
from tdgs_desktop.exchange.extra_field import by_names, filled_out, with_extra
from tdgs_desktop.exchange.item_figures import (
    ATTACK_FIGURES,
    COIN_UNITS,
    figures_of,
    list_members,
    new_item,
    read_figure,
    read_figures,
    read_tags,
)
from tdgs_desktop.exchange.reading import words
from tdgs_desktop.exchange.reading.source_value import Fields, SourceValue
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entries import Item, ItemCategory
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.use import Use

COLUMNS = (
    "Name", "Category", "Weight", "Value", "Rarity", "Slots", "Consumable", "Hit Bonus", "Damage Bonus",
    "Damage Type", "Range", "Deflection", "Evasion Bonus", "Ablative Pool", "Recharges", "Stat Bonuses",
    "Description", "Tags", "Extra",
)  # fmt: skip
_PLURALS = {"Hands": "Hand", "Arms": "Arm", "Fingers": "Finger", "Legs": "Leg", "Feet": "Foot", "Ear": "Ears"}


def read_item(source: SourceValue) -> FileEntry:
    found = Fields(source)
    name, category, figures = found.get("Name").name(), found.get("Category", "Type"), read_figures(found)
    consumable = words.key(str(category.value)) in ("consumable", "potion")
    if consumable or words.key(str(category.value)) in ("tool", "misc"):
        category = category.holding("Item")
    armour = any(figures.get(each) for each in ("deflection", "ablative_pool", "evasion_bonus"))
    assumed = (
        ItemCategory.WEAPON if "damage_bonus" in figures
        else ItemCategory.ARMOUR if armour
        else ItemCategory.ACCESSORY if figures.get("stat_bonuses")
        else ItemCategory.ITEM
    )  # fmt: skip
    if category.blank and assumed is not ItemCategory.ITEM:
        category.note(f"No category is given, so what has the figures of one is taken as {assumed}.")
    item = new_item(name, category.choice(ItemCategory, assumed), figures)
    slots = found.get("Slots", "Slot")
    item = replace(
        item,
        value=read_figure(found.get("Value", "Price", "Cost"), partial(words.whole, low=0), COIN_UNITS) or 0,
        rarity=found.get("Rarity").optional(words.one_line, ""),
        slots=item.slots if slots.blank else dict(each.read(_slot, ("", 1)) for each in list_members(slots)),
        consumable=found.get("Consumable").optional(words.boolean, consumable),
        description=found.get("Description", "Notes").read(words.prose, ""),
        tags=read_tags(found.get("Tags")),
    )
    extra = found.get("Extra")
    if not extra.blank and figures.keys().isdisjoint(ATTACK_FIGURES):
        item = replace(item, use=None)
    item = with_extra(item, extra)
    if item.consumable and item.use is None:
        item = replace(item, use=Use())  # Using it only uses it up.
    found.report_unknown()
    return FileEntry(item, source)


def _slot(value: object) -> tuple[str, int]:
    """A slot and a count, from `Hand`, `Hand x2` or `2 hands`."""
    found = re.fullmatch(
        r"(?:(\d+) ?x? )?(.+?)(?: \(?x? ?(\d+)\)?)?", words.plain_punctuation(words.one_line(value))
    )
    name, count = (found[2], found[1] or found[3]) if found else ("", 1)
    name = words.keyword(name)
    return _PLURALS.get(name, name), words.whole(count or 1, 1)


def item_fields(campaign: Campaign, item: Item) -> dict[str, str]:
    item = by_names(campaign, item)
    figures = figures_of(item)
    slots = "; ".join(name + f" x{count}" * (count > 1) for name, count in item.slots.items())
    always: dict[str, str] = {
        "Name": item.name,
        "Category": item.category,
        # Three decimals would look like a thousands separator.
        "Weight": re.sub(r"(\.\d{3})$", r"\g<1>0", f"{item.weight:.10g}"),
        "Value": str(item.value),
        "Rarity": item.rarity,
        "Slots": slots or "None",
        "Consumable": "Yes" if item.consumable else "No",
        "Description": item.description.strip(),
        "Tags": "; ".join(item.tags),
    }
    armour = {
        "Deflection": f"{figures['deflection']}%" if figures["deflection"] else "",
        "Evasion Bonus": str(figures["evasion_bonus"] or ""),
        "Ablative Pool": str(figures["ablative_pool"] or ""),
        "Recharges": "Yes" if figures["recharges"] else "",
    }
    optional = [armour, {"Stat Bonuses": "; ".join(f"{x} {n:+}" for x, n in figures["stat_bonuses"].items())}]
    if item.use and item.use.outcomes and isinstance(item.use.outcomes[0], Damage):
        optional.insert(0, {name.replace("_", " ").title(): str(figures[name]) for name in ATTACK_FIGURES})
    return filled_out(item, always, optional, read_item)
