"""The odds that a sheet shows for an action."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.checks import virtual
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.turns.sheet_use import staged
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.rules.engine.encounters import SHEET_ID
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import DamageBonus
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording.phrases import damage_text


def idle_damage_bonuses(sheet: Sheet, action: Action) -> list[str]:
    """The damage bonuses that an action leaves out, each with the reason."""
    return [
        f"{each.source}, {damage_text(bonus.amount, bonus.by_level, bonus.damage_type, each.level)} damage: "
        f"not counted, only for {', '.join(bonus.actions)}."
        for each in sheet.effects(DamageBonus)
        if action.parts and (bonus := each.effect).actions and action.use.action not in bonus.actions
    ]


def ability_check(
    campaign: Campaign, entity_id: Id, action_key: str, difficulty: int, modifier: int
) -> Check:
    """The check that `UseAbility` would roll against this difficulty."""
    records, declaration = staged(campaign, entity_id, action_key, None, difficulty, modifier)
    _, attempt = prepare(Fight(campaign.changed(records), SHEET_ID), declaration)
    return attempt.target_rolls[0].check or Check(Sum("No roll"), virtual(difficulty), Sum("Modifiers"))
