"""Each outcome as a clause."""

from typing import assert_never

from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Lasts
from tdgs_desktop.rules.core.words import counted, with_count
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Regeneration
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.views.wording.phrases import (
    condition_phrase,
    damage_text,
    duration_text,
    level_figure,
    name_of,
)

YOU, TARGET = "you", "the target"


def outcome_clause(campaign: Campaign, outcome: out.SimpleOutcome, level: int | None, whom: str) -> str:
    """An outcome as a clause. `whom` names the one to whom it goes, unless that is the user."""
    whom = YOU if outcome.on_self else whom
    match outcome:
        case out.Damage(amount, damage_type, by_level):
            damage = f"{damage_text(amount, by_level, damage_type, level)} damage"
            return f"deals {damage}" if whom == TARGET else f"{_does(whom, 'take')} {damage}"
        case out.Heal(percent, revives, of_damage):
            heals = "heals" if whom == TARGET and not of_damage else _does(whom, "heal")
            whole = "the damage dealt" if of_damage else "maximum HP"
            return f"{heals} {percent}% of {whole}" + ", and can raise the dead" * revives
        case out.Inflict():
            return _inflict(campaign, outcome, whom)
        case out.Cure(id):
            ended = "every debuff" if id is None else condition_phrase(campaign, id)
            return f"ends {ended}" + f" on {whom}" * (whom != TARGET)
        case out.Bestow(id, lent, duration):
            gives = "gives" if whom == TARGET else _does(whom, "gain")
            return (
                f"{gives} {name_of(campaign, id)}{f' at level {lent}' * (lent > 1)} {duration_text(duration)}"
            )
        case out.Force(how, squares):
            verb = {out.Forcing.PUSH: "pushes", out.Forcing.PULL: "pulls", out.Forcing.SLIDE: "slides"}[how]
            return f"{verb} {whom} {counted(squares, 'square')}"
        case out.Teleport():
            return "you appear on the square that you choose"
        case out.Guard():
            return _guard(outcome, level)
        case out.Negate():
            return "cancels the action that triggered it"
        case out.Summon(id, count, duration):
            return f"summons {with_count(name_of(campaign, id), count)} {duration_text(duration)}"
        case out.Transform(id, save):
            if id is None:
                return f"reverses a transformation of {whom}" + _unless(save)
            return f"transforms {whom} into the {name_of(campaign, id)} race" + _unless(save)
        case out.TakeItem(weapon):
            return f"you take {'a weapon' if weapon else 'the lightest loose item'} from {whom}"
        case _:
            assert_never(outcome)


def _does(whom: str, verb: str) -> str:
    return f"{whom} {verb}{'s' * (whom != YOU)}"


def _unless(save: Stat | None) -> str:
    return f", unless resisted with {save}" if save else ""


def _inflict(campaign: Campaign, outcome: out.Inflict, whom: str) -> str:
    condition = campaign.library.get(outcome.condition_id)
    duration = outcome.duration or (condition.duration if isinstance(condition, Condition) else None)
    text = with_count(
        f"{_does(whom, 'gain')} {condition_phrase(campaign, outcome.condition_id)}", outcome.stacks
    )
    if outcome.strength is not None:
        heals = isinstance(condition, Condition) and any(
            isinstance(x, Regeneration) for x in condition.effects
        )
        text += f" ({outcome.strength}{'%' * heals} each round)"
    if duration and duration.lasts is not Lasts.UNTIL_REMOVED:
        text += f" {duration_text(duration)}"
    return text + _unless(outcome.save)


def _guard(guard: out.Guard, level: int | None) -> str:
    parts = []
    if guard.defence or guard.by_level:
        parts.append(f"{level_figure(guard.defence, guard.by_level, level, signed)} to the defending stat")
    if guard.percent or guard.percent_per_level:
        share = guard.percent + guard.percent_per_level * (level or 0)
        growth = f", and {guard.percent_per_level}% more for each level"
        parts.append(f"reduces the damage by {share}%" + growth * bool(guard.percent_per_level and not level))
    return "; ".join(parts) or "gives no protection"
