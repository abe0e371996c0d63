"""Commands that use an ability, weapon or item from a sheet, or answer a trigger."""

from tdgs_desktop.rules.combat.turns.sheet_use import meeting, pass_round, staged, use_from_sheet
from tdgs_desktop.rules.combat.turns.triggers import answer_prompt
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import EntityCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.sheet import sheet_of


class UseAbility(EntityCommand):
    """Uses a weapon, ability or item from the sheet, where it costs no part of a turn."""

    action_key: str
    target_id: Id | None = None  # An entity. None: someone with no sheet, whose stat is `difficulty`.
    difficulty: int = 10
    modifier: int = 0
    ticked: tuple[str, ...] = ()

    def run(self, draft: Draft) -> None:
        aim = (self.target_id, self.difficulty, self.modifier, self.ticked)
        use_from_sheet(draft, *staged(draft.campaign, self.entity_id, self.action_key, *aim))

    def undo_label(self, campaign: Campaign) -> str:
        action = actions_of(sheet_of(campaign, campaign.entities.need(self.entity_id))).get(self.action_key)
        return f"Use {action.name}" if action else "Use"


class PassRound(EntityCommand):
    label = "Next round"

    def run(self, draft: Draft) -> None:
        pass_round(draft, self.entity_id)


class AnswerPrompt(EntityCommand):
    """Takes up, or passes over, a trigger that asks first."""

    label = "Answer a trigger"
    key: str
    fires: bool = True

    def run(self, draft: Draft) -> None:
        waiting = (each.other_id for each in draft.entity(self.entity_id).prompts if each.key == self.key)
        with meeting(draft, self.entity_id, next(waiting, None)) as encounter_id:
            answer_prompt(draft, encounter_id, self.entity_id, self.key, fires=self.fires)
