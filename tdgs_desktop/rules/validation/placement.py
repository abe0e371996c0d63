"""Where each kind of part can work. Validation refuses the rest, and the editor does not offer it."""

from collections.abc import Sequence
from typing import Any

from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model.entries import Ability, Condition
from tdgs_desktop.rules.model.outcomes import Guard, Negate, Summon, TakeItem, Teleport
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Moment, Whenever
from tdgs_desktop.rules.model.requirements import ActionHasTag, GmSays
from tdgs_desktop.rules.model.use import Use

Holders = Sequence[Any]  # What a part lies within, from its entry inwards.
HIT_MOMENTS = (Moment.HITS, Moment.IS_HIT)
_LONE_MOMENTS = (Moment.TURN_START, Moment.TURN_END, Moment.ROUND_START)
# Effects that are read between actions, when there is no target and nothing to tick.
_BETWEEN_ACTIONS = (
    fx.Regeneration, fx.OngoingDamage, fx.Capacity, fx.InitiativeDice, fx.Impediment,
    fx.IgnoreTerrain, fx.ExtraAction, fx.TierTrade, fx.Entrapment, fx.ShedLight, fx.LowLightVision,
    fx.Darkvision,
)  # fmt: skip
UNDIRECTED = (Teleport, Guard, Negate, TakeItem)  # Outcomes that cannot be turned on the user.
NOUNS = {LeaveZone: "a zone", Aura: "an aura", Whenever: "a trigger"}


def why_misplaced(kind: type, holders: Holders) -> str:
    """Why a part of this kind could do nothing there, or the empty string."""
    entry, inside = holders[0], NOUNS.get(type(holders[-1]))
    if kind in (Guard, Negate):
        if inside or getattr(entry, "timing", None) not in (Timing.INTERRUPT, Timing.PASSIVE):
            where = f", not {inside}" if inside else ""
            return f"Only an Interrupt can guard against an action or cancel it{where}."
    elif kind is fx.Entrapment and (inside or not isinstance(entry, Condition)):
        return "Only a condition can entrap. Give one instead."
    elif kind is Teleport and inside:
        return f"A teleport needs a square to be chosen, and {inside} chooses none."
    elif kind is fx.CreationPoints and inside:
        return f"Nobody is in {inside} when a character is made."
    elif kind is Summon and isinstance(holders[-1], LeaveZone | Aura):
        return f"A use or a trigger can summon, but {inside} cannot."
    elif kind is TakeItem and is_lone(holders[-1]):
        return "Nobody else is in this moment, so there is nobody to take from."
    elif kind in (GmSays, ActionHasTag) and not has_target(holders[-1]):
        return "This effect works between actions, so it cannot ask the GM or ask about an action."
    return ""


def is_lone(holder: object) -> bool:
    """Whether it is a trigger whose moment has no damage, and nobody but its bearer."""
    return isinstance(holder, Whenever) and holder.moment in _LONE_MOMENTS


def has_target(part: object) -> bool:
    """Whether a part's requirements have a target to ask about."""
    return not isinstance(part, _BETWEEN_ACTIONS)


def has_source(holders: Holders) -> bool:
    """Whether a requirement there can have a source to ask about. An ability's is whoever lent it."""
    lendable = isinstance(holders[0], Ability) and not isinstance(holders[1], Use)
    return lendable or any(isinstance(each, Condition | LeaveZone | Aura) for each in holders[:-1])
