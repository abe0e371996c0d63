"""The odds and the range that a sheet shows for an action."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.position import EXTENDED_PENALTY, extended_from, farthest
from tdgs_desktop.rules.characters.checks import difficulty_check, difficulty_sum
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.turns.sheet_use import situation_on_sheet, staged
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Sum, signed
from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.engine.encounters import SHEET_ID
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import DamageBonus
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, actions_of, hit_bonus
from tdgs_desktop.rules.sheet.bonuses import is_for
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.questions import questions
from tdgs_desktop.rules.views.wording.phrases import damage_text


def usual_attack(sheet: Sheet) -> Action:
    """The first weapon, unless a spell that can be cast every turn is likelier to hit."""
    first, *others = actions_of(sheet).values()
    spells = (x for x in others if x.ability and x.is_spell and x.ability.cooldown is Cooldown.NONE)
    attacks = (first, *(each for each in spells if each.parts and each.use.rolled))
    return max(attacks, key=lambda each: acting_stat(sheet, each).total + hit_bonus(sheet, each).total)


def reach_text(sheet: Sheet, use: Use) -> str:
    """How far a use reaches: `1 square`, or `Any distance, −2 past 10 squares`."""
    if use.range is Range.SELF:
        return "Self"
    most, far = farthest(use, sheet.size), extended_from(sheet, use) if use.rolled else None
    limit = counted(most, "square") if most else "Any distance"
    return f"{limit}, {signed(EXTENDED_PENALTY)} past {counted(far - 1, 'square')}" if far else limit


def idle_damage_bonuses(sheet: Sheet, action: Action) -> list[str]:
    """The damage bonuses that an action leaves out, each with the reason."""
    return [
        f"{each.source}, {damage_text(bonus.amount, bonus.by_level, bonus.damage_type, each.level)} damage: "
        f"not counted, only for {sheet.actions_named(bonus)}."
        for each in sheet.effects(DamageBonus)
        if action.parts and not is_for(bonus := each.effect, action.use.action, action.own)
    ]


class SheetOdds(Frozen):
    check: Check
    questions: list[str]  # For the GM to tick.
    payload: Payload | None = None


def sheet_odds(
    campaign: Campaign,
    entity_id: Id,
    action_key: str,
    difficulty: int,
    modifier: int,
    ticked: tuple[str, ...] = (),
) -> SheetOdds:
    """What `UseAbility` would roll against this difficulty."""
    records, declaration = staged(campaign, entity_id, action_key, None, difficulty, modifier, ticked)
    fight = Fight(campaign.changed(records), SHEET_ID)
    attempt = prepare(fight, declaration)[1]
    check = attempt.target_rolls[0].check or Check(
        Sum("No roll"), difficulty_sum(difficulty), Sum("Modifiers")
    )
    return SheetOdds(check, list(questions(fight, declaration)), attempt.payload)


def check_odds(
    campaign: Campaign,
    entity: Entity,
    what: BaseAction | Stat,
    difficulty: int,
    modifier: int,
    ticked: tuple[str, ...] = (),
) -> SheetOdds:
    """What `RollCheck` would roll."""
    situation = situation_on_sheet(campaign, entity.id, ())

    def check(ticks: Iterable[str]) -> Check:
        sheet = replace(situation, ticked=tuple(ticks)).sheet
        return difficulty_check(campaign, entity, what, difficulty, modifier, sheet=sheet)

    shown, asked = check(ticked), list(situation.asked)
    most = check(asked).advantage
    return SheetOdds(
        shown, [each for each in asked if check(x for x in asked if x != each).advantage != most]
    )
