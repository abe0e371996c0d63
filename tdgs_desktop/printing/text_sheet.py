"""A sheet as plain text."""

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.characters.sheet import sheet_of
from tdgs_desktop.rules.library.entries import AbilityType
from tdgs_desktop.rules.stats import Stat


def text_sheet(campaign: Campaign, entity: Entity) -> str:
    sheet = sheet_of(campaign, entity)
    lines = [entity.name, f"HP {entity.hp}/{sheet.max_hp.total}, knocked out at {sheet.knockout.total}"]
    lines += ["  ".join(f"{stat} {sheet.apparent(stat).total}" for stat in Stat), "", "Actions"]
    lines += [f"  {action}: {sheet.for_action(action)}" for action in BaseAction]
    lines += ["", "Abilities"]
    for held in sheet.held.values():
        level = f", level {held.level}" if held.ability.type is AbilityType.SKILL else ""
        lines.append(f"  {held.ability.name}{level}")
    return "\n".join(lines)
