"""Commands that create, correct, rest, transform and delete a character or creature."""

from random import Random
from typing import Literal

from tdgs_desktop.rules.characters import editing, rests
from tdgs_desktop.rules.characters.health import refill_pool
from tdgs_desktop.rules.characters.transformation import cure, transform
from tdgs_desktop.rules.combat.turns.sheet_use import roll_from_sheet
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.creating import create_character
from tdgs_desktop.rules.creation.plan import CharacterPlan
from tdgs_desktop.rules.creation.suggesting import random_plan
from tdgs_desktop.rules.engine.command import Command, EntityCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign

EntityField = Literal[
    "name", "player", "type", "race_id", "size", "story", "notes", "portrait_id", "streak", "archived",
    "emblem", "colour", "goal_id",
]  # fmt: skip
RestKind = Literal["short", "long", "scene"]


class CreateCharacter(Command):
    label = "New character"
    entity_id: Id
    plan: CharacterPlan

    def run(self, draft: Draft) -> None:
        create_character(draft, self.plan, self.entity_id)


class CreateRandomCharacter(Command):
    label = "Random character"
    entity_id: Id
    seed: int
    npc: bool = False

    def run(self, draft: Draft) -> None:
        create_character(draft, random_plan(draft.campaign, Random(self.seed), npc=self.npc), self.entity_id)


class DuplicateCharacter(EntityCommand):
    copy_id: Id

    def run(self, draft: Draft) -> None:
        editing.duplicate_entity(draft, self.entity_id, self.copy_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Duplicate {campaign.entities.need(self.entity_id).name}"


class DeleteCharacter(EntityCommand):
    def run(self, draft: Draft) -> None:
        editing.delete_entity(draft, self.entity_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Delete {campaign.entities.need(self.entity_id).name}"


class SetEntityField(EntityCommand):
    field: EntityField
    value: str | int | None

    def run(self, draft: Draft) -> None:
        if self.field == "name":
            editing.rename(draft, self.entity_id, str(self.value))
        elif self.field == "race_id":
            editing.set_race(draft, self.entity_id, str(self.value) if self.value else None)
        else:
            value = str(self.value).strip() if self.field == "player" else self.value
            draft.change_entity(self.entity_id, **{self.field: value})

    def undo_label(self, campaign: Campaign) -> str:
        if self.field == "archived":
            return f"{'Archive' if self.value else 'Unarchive'} {campaign.entities.need(self.entity_id).name}"
        portrait = "Set portrait" if self.value else "Remove portrait"
        labels = {"name": "Rename", "story": "Edit story", "notes": "Edit notes", "portrait_id": portrait}
        return labels.get(self.field, f"Set {self.field.removesuffix('_id')}")


class SetBaseStat(EntityCommand):
    stat: Stat
    value: int  # With class bonuses.

    def run(self, draft: Draft) -> None:
        from_classes = sum(line.value for line in draft.sheet(self.entity_id).class_bonuses(self.stat))
        editing.set_stat(draft, self.entity_id, self.stat, self.value - from_classes)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Set {self.stat}"


class RollCheck(EntityCommand):
    label = "Roll"
    subject: BaseAction | Stat
    difficulty: int
    modifier: int = 0
    ticked: tuple[str, ...] = ()

    def run(self, draft: Draft) -> None:
        roll_from_sheet(draft, self.entity_id, self.subject, self.difficulty, self.modifier, self.ticked)


class TakeRest(EntityCommand):
    kind: RestKind

    def run(self, draft: Draft) -> None:
        rest = {"short": rests.short_rest, "long": rests.long_rest, "scene": rests.end_scene}[self.kind]
        rest(draft, self.entity_id)

    def undo_label(self, campaign: Campaign) -> str:
        return {"short": "Short rest", "long": "Long rest", "scene": "End the scene"}[self.kind]


class RefillPool(EntityCommand):
    label = "Refill pool"
    pool_key: Id

    def run(self, draft: Draft) -> None:
        refill_pool(draft, self.entity_id, self.pool_key)


class TransformCharacter(EntityCommand):
    label = "Transform"
    race_id: Id
    fit_stats: bool

    def run(self, draft: Draft) -> None:
        transform(draft, self.entity_id, self.race_id, self.fit_stats)


class CureTransformation(EntityCommand):
    label = "Cure"

    def run(self, draft: Draft) -> None:
        cure(draft, self.entity_id)
