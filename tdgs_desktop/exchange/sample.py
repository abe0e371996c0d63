"""The sample campaign, built through the same actions that a GM uses."""

import json
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from pydantic import TypeAdapter

from tdgs_desktop.exchange.pack import id_for, names_resolved, with_ids
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.entity import Entity
from tdgs_desktop.rules.combat.placing import place
from tdgs_desktop.rules.combat.preparing import add_combatant, new_encounter
from tdgs_desktop.rules.dice.rolling import Dice
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.play import play


def sample_campaign(starter: Campaign) -> tuple[Campaign, list[bytes]]:
    """The campaign, and the pictures that it points at."""
    sample: dict[str, Any] = json.loads((RESOURCES / "sample" / "campaign.json").read_bytes())
    numbers = count()

    def build(draft: Draft) -> None:
        draft.put(replace(draft.campaign.settings, name=sample["name"]))
        for raw in sample["characters"]:
            add_entity(draft, names_resolved(TypeAdapter(Entity).validate_python(with_ids("creature", raw))))
        for raw in sample["encounters"]:
            id = id_for("encounter", raw["name"])
            new_encounter(draft, id, raw["name"])
            for name, x, y in raw["combatants"]:
                place(draft, add_combatant(draft, id, id_for("creature", name)), (x, y))

    return play(starter, build, Dice(Random(0)), lambda: id_for("sample", str(next(numbers)))).campaign, []
