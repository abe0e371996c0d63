"""Commands that use an ability, weapon or item from a sheet."""

from tdgs_desktop.rules.combat.turns.sheet_use import staged, use_from_sheet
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

    def run(self, draft: Draft) -> None:
        aim = (self.target_id, self.difficulty, self.modifier)
        use_from_sheet(draft, *staged(draft.campaign, self.entity_id, self.action_key, *aim))

    def undo_label(self, campaign: Campaign) -> str:
        action = actions_of(sheet_of(campaign, campaign.entities.need(self.entity_id))).get(self.action_key)
        return f"Use {action.name}" if action else "Use"
