"""Commands that change HP and conditions, from a sheet or in an encounter."""

from dataclasses import field

from tdgs_desktop.rules.battlefield.whereabouts import fights_with
from tdgs_desktop.rules.characters.conditions import add_condition, end_concentration, end_condition
from tdgs_desktop.rules.characters.typed_damage import typed_damage, typed_healing, typed_hp
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign


class _OnEntities(Command):
    entity_ids: tuple[Id, ...]
    encounter_id: Id | None = field(default=None, kw_only=True)  # None: the fight that they are in, if any.

    def log_id(self, campaign: Campaign) -> Id | None:
        return self.encounter_id or next((each.id for each in fights_with(campaign, self.entity_ids)), None)


class DealDamage(_OnEntities):
    label = "Damage"
    amount: str  # As typed: `7`, or `2d6 fire`.

    def run(self, draft: Draft) -> None:
        typed_damage(draft, self.entity_ids, self.amount)


class RestoreHp(_OnEntities):
    label = "Heal"
    amount: str  # As typed: `12`, or `20%`.

    def run(self, draft: Draft) -> None:
        typed_healing(draft, self.entity_ids, self.amount)


class SetHp(_OnEntities):
    label = "Set HP"
    amount: str

    def run(self, draft: Draft) -> None:
        typed_hp(draft, self.entity_ids, self.amount)


class AddCondition(_OnEntities):
    condition_id: Id
    duration: Duration | None = None  # None: the condition's own.
    stacks: int = 1
    strength: int | None = None
    source_id: Id | None = None

    def run(self, draft: Draft) -> None:
        for id in self.entity_ids:
            add_condition(
                draft, id, self.condition_id, self.duration, self.stacks, self.strength, self.source_id
            )

    def undo_label(self, campaign: Campaign) -> str:
        return f"Add {campaign.library.need(self.condition_id).name}"


class EndCondition(_OnEntities):
    label = "End condition"
    active_id: Id
    stacks: int | None = None  # None: all of them.

    def run(self, draft: Draft) -> None:
        for id in self.entity_ids:
            end_condition(draft, id, self.active_id, self.stacks)


class EndConcentration(_OnEntities):
    label = "End concentration"
    concentration_id: Id

    def run(self, draft: Draft) -> None:
        for id in self.entity_ids:
            end_concentration(draft, id, self.concentration_id)
