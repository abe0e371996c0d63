"""The fields of each outcome that holds no other part."""

from dataclasses import replace
from functools import partial

from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import OngoingDamage, Regeneration
from tdgs_desktop.rules.model.entries import Condition, Stacking
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Whenever
from tdgs_desktop.rules.validation.placement import Holders, is_lone
from tdgs_desktop.ui.library.fields import common
from tdgs_desktop.ui.library.fields.common import ABILITY, CONDITION, DICE, LEVEL, PERCENT, SCALING, either
from tdgs_desktop.ui.library.fields.requirements import conditional
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind
from tdgs_desktop.ui.library.form.simple import EitherInput

_RECIPIENTS = {
    Whenever: ("Whoever set it off", "Me"),
    Aura: ("Whoever is in it", "Its bearer"),
    LeaveZone: ("Whoever is in it", "Its maker"),
}


def _recipients(holders: Holders) -> tuple[str, str]:
    return _RECIPIENTS.get(type(holders[-2]), ("The target", "The user"))


def _two_parties(_: object, holders: Holders) -> bool:
    return not is_lone(holders[-1])


def _stacks(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    return outcome.stacks > 1 or (isinstance(found, Condition) and found.stacking is Stacking.YES)


def _acts_each_round(outcome: out.Inflict, campaign: Campaign) -> bool:
    found = campaign.library.get(outcome.condition_id)
    effects = found.effects if isinstance(found, Condition) else ()
    return outcome.strength is not None or any(isinstance(x, OngoingDamage | Regeneration) for x in effects)


WHO = Field("on_self", "Goes to", control=partial(EitherInput, words=_recipients), when_inside=_two_parties)
RARE_WHO, LASTS = replace(WHO, rare=True), Field("duration", "Lasts")
_SAVE = Field("save", "Resisted with", blank="No roll")
_KINDS = (
    PartKind(
        out.Damage,
        "Damage",
        [(DICE, common.damage_type("Untyped"), WHO), SCALING],
        new=lambda _: out.Damage("1d6"),
    ),
    PartKind(
        out.Heal,
        "Healing",
        [
            (
                PERCENT,
                either("of_damage", "Of", "Maximum HP", "The damage dealt"),
                WHO,
                Field("revives", "Raises the dead", lambda heal, _: not heal.of_damage, rare=True),
            )
        ],
    ),
    PartKind(
        out.Inflict,
        "Give a condition",
        [
            (
                CONDITION,
                Field("duration", "Lasts", blank="Default"),
                _SAVE,
                Field("stacks", "Stacks", when_in=_stacks),
                Field(
                    "strength",
                    "Amount each round",
                    blank="Default",
                    tip="Replaces the condition’s own damage or healing.",
                    when_in=_acts_each_round,
                ),
                WHO,
            )
        ],
    ),
    PartKind(out.Cure, "End a condition", [(replace(CONDITION, blank="Every debuff"), WHO)]),
    PartKind(out.Bestow, "Lend an ability", [(ABILITY, LEVEL, LASTS, WHO)]),
    PartKind(
        out.Force,
        "Forced movement",
        [(Field("how", "Movement"), Field("squares", "Distance (squares)"), RARE_WHO)],
    ),
    PartKind(out.Teleport, "Teleport the user"),
    PartKind(
        out.Summon,
        "Summon creatures",
        [
            (
                Field("creature_id", "Creature"),
                Field("count", "How many"),
                LASTS,
                replace(RARE_WHO, label="Appears by"),
            )
        ],
    ),
    PartKind(
        out.Transform,
        "Transform",
        [
            (
                Field("race_id", "Into the race", blank="Back to its own"),
                _SAVE,
                WHO,
                Field(
                    "fit_stats", "Moves stats into the race’s ranges", lambda part, _: part.race_id, rare=True
                ),
            )
        ],
    ),
    PartKind(
        out.TakeItem,
        "Take an item",
        [either("weapon", "Takes", "The lightest thing not equipped", "The target’s weapon")],
    ),
    PartKind(
        out.Guard,
        "Guard",
        [
            (
                Field("defence", "Defence bonus", common.unscaled),
                Field("percent", "Damage reduction (%)"),
                Field("percent_per_level", "Extra reduction per level (%)", common.in_a_skill),
            ),
            SCALING,
        ],
        new=lambda _: out.Guard(2),
    ),
    PartKind(out.Negate, "Cancel the triggering action"),
)

KINDS = tuple(map(conditional, _KINDS))
