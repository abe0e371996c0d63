"""Commands that change which abilities a character has, and their levels, sources and uses."""

from tdgs_desktop.rules.characters import learning
from tdgs_desktop.rules.characters.cooldowns import reset_cooldown, spend_cooldown
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Duration
from tdgs_desktop.rules.engine.command import EntityCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Source
from tdgs_desktop.rules.model.entries import Prerequisite


class AbilityCommand(EntityCommand):
    ability_id: Id


class LearnAbility(AbilityCommand):
    level: int = 1
    source: Source = Source.TRAINING
    duration: Duration = Duration()  # Counts only when the source is an effect.
    possession_id: Id | None = None  # Counts only when the source is an item.

    def run(self, draft: Draft) -> None:
        if self.source is Source.EFFECT:
            learning.lend(draft, self.entity_id, self.ability_id, self.level, self.duration)
        elif self.source is not Source.ITEM:
            learning.learn(draft, self.entity_id, self.ability_id, self.level, self.source)
        elif self.possession_id:
            learning.bind_to_item(draft, self.entity_id, self.ability_id, self.level, self.possession_id)
        else:
            raise Refusal(f"{draft.entity(self.entity_id).name} has no item. Add one under Equipment first.")

    def undo_label(self, campaign: Campaign) -> str:
        return f"Learn {campaign.library.need(self.ability_id).name}"


class ForgetAbility(AbilityCommand):
    def run(self, draft: Draft) -> None:
        learning.forget(draft, self.entity_id, self.ability_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Forget {campaign.library.need(self.ability_id).name}"


class SetSkillLevel(AbilityCommand):
    label = "Set skill level"
    level: int

    def run(self, draft: Draft) -> None:
        learning.set_level(draft, self.entity_id, self.ability_id, self.level)


class SetAbilitySource(AbilityCommand):
    label = "Set source"
    source: Source

    def run(self, draft: Draft) -> None:
        learning.set_source(draft, self.entity_id, self.ability_id, self.source)


class SpendUse(AbilityCommand):
    label = "Spend a use"

    def run(self, draft: Draft) -> None:
        spend_cooldown(draft, self.entity_id, self.ability_id)


class ResetCooldown(AbilityCommand):
    label = "Reset cooldown"

    def run(self, draft: Draft) -> None:
        reset_cooldown(draft, self.entity_id, self.ability_id)


class WaivePrerequisite(AbilityCommand):
    prerequisite: Prerequisite
    waived: bool

    def run(self, draft: Draft) -> None:
        learning.set_waived(draft, self.entity_id, self.ability_id, self.prerequisite, self.waived)

    def undo_label(self, campaign: Campaign) -> str:
        return "Waive" if self.waived else "End waiver"


class ConfirmPrerequisite(EntityCommand):
    """Records the GM's word on a narrative prerequisite."""

    text: str
    confirmed: bool

    def run(self, draft: Draft) -> None:
        learning.set_confirmed(draft, self.entity_id, self.text, self.confirmed)

    def undo_label(self, campaign: Campaign) -> str:
        return "Confirm" if self.confirmed else "Unconfirm"
