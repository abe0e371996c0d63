"""What the GM is asked about an action, and which of its requirements it fails."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.effects import (
    Absorption,
    Armour,
    ConditionImmunity,
    Immunity,
    Resistance,
    RollBonus,
    StatBonus,
    Vulnerability,
)
from tdgs_desktop.rules.model.outcomes import Inflict
from tdgs_desktop.rules.model.payload import uncounted_text

_DEFENCES = (Armour, Resistance, Vulnerability, Immunity, Absorption, ConditionImmunity)


def questions(fight: Fight, declaration: Declaration) -> dict[str, bool]:
    """The words of each tick box, and whether it is about a defender.

    Each is a requirement that the program cannot judge, and that would matter.
    """

    def figures(ticked: Iterable[str]) -> tuple[ActionAttempt, object]:
        option, attempt = prepare(
            fight, replace(declaration, aim=replace(declaration.aim, ticked=tuple(ticked)))
        )
        chance = option.handler(attempt).chance if option.handler else None
        rolls = [_figures(attempt, each) for each in attempt.target_rolls]
        return attempt, (chance, attempt.problems, attempt.payload.use.outcomes, rolls)

    try:
        asked = dict(figures(())[0].asked)
        if not asked:
            return {}
        attempt, with_all = figures(asked)
        if attempt.asked.keys() - asked:  # One that is ticked can bring another into play.
            asked |= attempt.asked
            with_all = figures(asked)[1]
        return {each: asked[each] for each in asked if figures(x for x in asked if x != each)[1] != with_all}
    except Refusal:
        return {}


def _figures(attempt: ActionAttempt, roll: TargetRoll) -> object:
    defences = []
    if roll.target and attempt.harmful:
        defender = attempt.situation(roll.target).defender(roll.target.entity_id)
        kinds = _DEFENCES if roll.payload.parts else (ConditionImmunity,)
        saved = [
            each.condition_id for each in roll.payload.use.outcomes if isinstance(each, Inflict) and each.save
        ]
        defences = [[defender.effects(kind) for kind in kinds], [defender.resisting_bonuses(saved)]]
    check = roll.check and (roll.check.advantage, roll.check.helpless)
    return roll.target, check, roll.payload.damage, roll.payload.use.outcomes, defences


def struck_out(attempt: ActionAttempt, roll: TargetRoll) -> tuple[list[str], list[str]]:
    """The lines of a roll and its damage whose requirements are not met: the actor's, and the defender's."""
    situation, check = attempt.situation(roll.target), roll.check
    sheets = [situation.sheet, *([situation.defender(roll.target.entity_id)] if roll.target else [])]
    reasons = {
        each.why_not
        for sheet in sheets
        for kind in (StatBonus, RollBonus, Armour)
        for each in sheet.listed(kind)
    }
    sides = ((*check.yours.lines, *check.modifiers.lines), check.theirs.lines) if check else ((), ())
    yours, theirs = (
        [
            f"Not counted: {x.source} {signed(x.value)}, {x.why_not}"
            for x in lines
            if x.value and x.why_not in reasons - {""}
        ]
        for lines in sides
    )
    return yours + uncounted_text(roll.payload.parts), theirs
