"""The parts that hold other parts: zones, auras and triggers. None holds its own kind, so nesting ends."""

from enum import StrEnum
from typing import Annotated, Literal

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import ByKind
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts
from tdgs_desktop.rules.model.battle_map import Light, Terrain
from tdgs_desktop.rules.model.effects import SimpleEffect
from tdgs_desktop.rules.model.outcomes import BaseOutcome, SimpleOutcome
from tdgs_desktop.rules.model.requirements import Conditional


class Catches(StrEnum):
    """Whom an area affects."""

    EVERYONE = "Everyone"
    NOT_ALLIES = "Allies excluded"
    ENEMIES = "Enemies only"
    ALLIES = "Allies only"
    CHOSEN = "Selective"


class LeaveZone(BaseOutcome):
    """Leaves a zone on the use's area; where there is none, on a circle of `radius` round the target."""

    duration: Duration = Duration(Lasts.ROUNDS, 3)
    radius: int = 1
    catches: Catches = Catches.EVERYONE
    effects: tuple[SimpleEffect, ...] = ()  # For those inside.
    outcomes: tuple[SimpleOutcome, ...] = ()  # On entering it, or starting a turn there.
    terrain: Terrain | None = None
    light: Light | None = None
    kind: Literal["zone"] = "zone"


class Aura(Conditional):
    """A zone that moves with its bearer. One for allies is for the bearer too; any other is not."""

    radius: int = 2
    catches: Catches = Catches.ALLIES
    effects: tuple[SimpleEffect, ...] = ()
    outcomes: tuple[SimpleOutcome, ...] = ()
    kind: Literal["aura"] = "aura"


Outcome = Annotated[SimpleOutcome | LeaveZone, ByKind()]


class Moment(StrEnum):
    """What sets a trigger off."""

    HITS = "I hit"
    IS_HIT = "I am hit"
    DAMAGED = "I take damage"
    DROPS = "I drop someone"
    UNDER_HP = "I fall under a share of my HP"
    GOES_DOWN = "I go down"
    TURN_START = "My turn starts"
    TURN_END = "My turn ends"
    ROUND_START = "A round starts"

    @property
    def has_another(self) -> bool:
        """Whether another creature sets it off."""
        return self not in (Moment.TURN_START, Moment.TURN_END, Moment.ROUND_START)


class Whenever(Conditional):
    """A trigger: outcomes that follow a moment, at no cost. With nobody else in it, all go to the bearer."""

    moment: Moment = Moment.IS_HIT
    outcomes: tuple[Outcome, ...] = ()
    actions: tuple[BaseAction, ...] = ()  # Of a hit: only by these.
    percent: int = 50  # For falling under a share of HP.
    cooldown: Cooldown = Cooldown.NONE
    asks: bool = False
    kind: Literal["whenever"] = "whenever"


Effect = Annotated[SimpleEffect | Aura | Whenever, ByKind()]
