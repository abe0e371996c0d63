"""The odds that a sheet shows for an action."""

from tdgs_desktop.rules.model.effects import DamageBonus
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.wording.phrases import damage_text


def idle_damage_bonuses(sheet: Sheet, action: Action) -> list[str]:
    """Those that its damage leaves out, each with the reason. They are dice, which a `Sum` cannot hold."""
    return [
        f"{each.source}, {damage_text(bonus.amount, bonus.by_level, bonus.damage_type, each.level)} damage: "
        f"not counted, only for {', '.join(bonus.actions)}."
        for each in sheet.effects(DamageBonus)
        if action.parts and (bonus := each.effect).actions and action.use.action not in bonus.actions
    ]
