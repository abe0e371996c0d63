"""The `list` command."""

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.groups import group_names
from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.encounter import Encounter
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item, Race
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_text
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.workspace.workspace import Workspace


def run(options: Namespace) -> int:
    with Workspace.open_without_log(options.campaign) as workspace:
        campaign = workspace.campaign
    records = _records(campaign, options.kind)
    if options.json:
        print(json.dumps([{"name": each.name, **_facts(campaign, each)} for each in records], indent=2))
    else:
        for record in records:
            print(record.name)
    return 0


def _records(campaign: Campaign, kind: str) -> Sequence[Record]:
    kinds: dict[str, Sequence[Record]] = {
        "characters": campaign.roster(Roster.CHARACTER),
        "creatures": campaign.roster(Roster.BESTIARY),
        "abilities": campaign.entries(Ability),
        "items": campaign.entries(Item),
        "races": campaign.entries(Race),
        "classes": campaign.entries(CharacterClass),
        "conditions": campaign.entries(Condition),
        "maps": by_name(campaign.maps.values()),
        "encounters": by_name(campaign.encounters.values()),
    }
    return kinds[kind]


def _facts(campaign: Campaign, record: Record) -> dict[str, Any]:
    if isinstance(record, Ability):
        facts = {
            name: getattr(record, name) for name in ("type", "tier", "timing", "cooldown", "description")
        }
        return facts | {
            "prerequisites": [prerequisite_text(campaign, record, x) for x in record.prerequisites]
        }
    if isinstance(record, Entity):
        return {"hp": sheet_of(campaign, record).max_hp.total}
    if isinstance(record, Encounter):
        return {"groups": group_names(Fight(campaign, record.id))}
    if isinstance(record, BattleMap):
        return {"width": record.width, "height": record.height, "lights": len(record.lights)}
    return {}
