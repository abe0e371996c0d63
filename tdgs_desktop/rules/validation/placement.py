"""Where each kind of part can work. Validation refuses the rest, and the editor does not offer it."""

from collections.abc import Sequence
from typing import Any

from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model.effects import CreationPoints, Entrapment
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Guard, Negate, Summon, TakeItem, Teleport
from tdgs_desktop.rules.model.parts import Aura, LeaveZone, Moment, Whenever

Holders = Sequence[Any]  # What a part lies within, from its entry inwards.
HIT_MOMENTS = (Moment.HITS, Moment.IS_HIT)
SHARED_MOMENTS = (*HIT_MOMENTS, Moment.DAMAGED, Moment.DROPS)  # Each has damage, and someone else in it.
UNDIRECTED = (Teleport, Guard, Negate, TakeItem)  # Outcomes that cannot be turned on the user.
NOUNS = {LeaveZone: "a zone", Aura: "an aura", Whenever: "a trigger"}


def why_misplaced(kind: type, holders: Holders) -> str:
    """Why a part of this kind could do nothing there, or the empty string."""
    entry, inside = holders[0], NOUNS.get(type(holders[-1]))
    if kind in (Guard, Negate):
        if inside or getattr(entry, "timing", None) not in (Timing.INTERRUPT, Timing.PASSIVE):
            where = f", not {inside}" if inside else ""
            return f"Only an Interrupt can guard against an action or cancel it{where}."
    elif kind is Entrapment and (inside or not isinstance(entry, Condition)):
        return "Only a condition can entrap. Give one instead."
    elif kind is Teleport and inside:
        return f"A teleport needs a square to be chosen, and {inside} chooses none."
    elif kind is CreationPoints and inside:
        return f"Nobody is in {inside} when a character is made."
    elif kind is Summon and isinstance(holders[-1], LeaveZone | Aura):
        return f"A use or a trigger can summon, but {inside} cannot."
    return ""


def has_source(holders: Holders) -> bool:
    """Whether a requirement there has a source to ask about."""
    return any(isinstance(each, Condition | LeaveZone | Aura) for each in holders[:-1])
