"""Any effect or outcome as one sentence, with its requirements and the parts that it holds."""

from tdgs_desktop.rules.core.time import Cooldown
from tdgs_desktop.rules.core.words import counted, listed
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.parts import Aura, Catches, Effect, LeaveZone, Moment, Outcome, Whenever
from tdgs_desktop.rules.model.requirements import Conditional
from tdgs_desktop.rules.sheet.requirements import only_when_text
from tdgs_desktop.rules.views.labels import LIGHT_WORDS
from tdgs_desktop.rules.views.wording.effects import effect_clause
from tdgs_desktop.rules.views.wording.outcomes import TARGET, YOU, outcome_clause
from tdgs_desktop.rules.views.wording.phrases import duration_text, sentence

_CAUGHT = {
    Catches.NOT_ALLIES: "anyone but an ally",
    Catches.ENEMIES: "an enemy",
    Catches.ALLIES: "an ally",
}
# Each moment, and the other party to it.
_MOMENTS = {
    Moment.HITS: ("you hit", TARGET),
    Moment.IS_HIT: ("you are hit", "the attacker"),
    Moment.DAMAGED: ("you take damage", "whoever dealt it"),
    Moment.DROPS: ("you drop someone", TARGET),
    Moment.UNDER_HP: ("you fall under {percent}% HP", "whoever dealt the damage"),
    Moment.GOES_DOWN: ("you go down", "whoever dropped you"),
    Moment.TURN_START: ("your turn starts", YOU),
    Moment.TURN_END: ("your turn ends", YOU),
    Moment.ROUND_START: ("a round starts", YOU),
}


def effect_text(campaign: Campaign, effect: Effect, level: int | None = None) -> str:
    """One effect as a sentence. A skill's numbers are those of `level`, or else span all eight."""
    return sentence(_effect(campaign, effect, level))


def outcome_text(
    campaign: Campaign, outcome: Outcome, level: int | None = None, whom: str = TARGET, *, area: bool = False
) -> str:
    """One outcome as a sentence. `area` says that its use has one."""
    return sentence(_outcome(campaign, outcome, level, whom, area=area))


def _effect(campaign: Campaign, effect: Effect, level: int | None) -> str:
    match effect:
        case Aura(radius, catches):
            who = "you and your allies" if catches is Catches.ALLIES else _CAUGHT.get(catches, "anyone")
            who = "enemies" if catches is Catches.ENEMIES else who
            head = f"an aura for {who} within {counted(radius, 'square')}"
            return _required(campaign, head, effect) + _inside(campaign, effect, level)
        case Whenever():
            moment, other = _MOMENTS[effect.moment]
            head = f"whenever {moment.format(percent=effect.percent)}"
            head += f" with {listed(effect.actions, 'or')}" * bool(effect.actions)
            head += f", once a {effect.cooldown.lower()}" * (effect.cooldown is not Cooldown.NONE)
            head += ", if you choose" * effect.asks
            outcomes = "; ".join(_outcome(campaign, each, level, other) for each in effect.outcomes)
            return f"{_required(campaign, head, effect)}: {outcomes or 'nothing yet'}"
    return _required(campaign, effect_clause(campaign, effect, level), effect)


def _outcome(
    campaign: Campaign, outcome: Outcome, level: int | None, whom: str, *, area: bool = False
) -> str:
    if not isinstance(outcome, LeaveZone):
        return _required(campaign, outcome_clause(campaign, outcome, level, whom), outcome)
    ground = [f"{outcome.terrain.lower()} terrain"] if outcome.terrain else []
    ground += [LIGHT_WORDS[outcome.light]] if outcome.light else []
    head = "leaves a zone" + f" of {listed(ground)}" * bool(ground)
    if not area:
        head += f" within {counted(outcome.radius, 'square')} of {YOU if outcome.on_self else whom}"
    head += f" {duration_text(outcome.duration)}"
    if outcome.catches in _CAUGHT:
        head += f", {outcome.catches.lower()}"
    return _required(campaign, head, outcome) + _inside(campaign, outcome, level)


def _inside(campaign: Campaign, zone: Aura | LeaveZone, level: int | None) -> str:
    """What a zone or aura does, as the end of a sentence."""
    clauses = [_effect(campaign, each, level) for each in zone.effects]
    if clauses and isinstance(zone, LeaveZone):
        clauses[0] = f"while inside, {clauses[0]}"
    whom = "whoever enters it or starts a turn there"
    for each in zone.outcomes:
        clauses.append(_outcome(campaign, each, level, whom))
        whom = whom if each.on_self else "that creature"
    return f": {'; '.join(clauses)}" if clauses else ""


def _required(campaign: Campaign, clause: str, part: Conditional) -> str:
    return f"{clause}, {only_when_text(campaign, part.only_when)}" if part.only_when else clause
