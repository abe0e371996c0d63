"""When things happen and how long they last (Documents 6 to 8)."""

from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen
from tdgs_desktop.rules.core.words import counted


class Timing(StrEnum):
    ACTION = "Action"
    INSTANT = "Instant"
    INTERRUPT = "Interrupt"
    PASSIVE = "Passive"
    FREE = "Free"


class Cooldown(StrEnum):
    NONE = "None"
    ROUND = "Round"
    SCENE = "Scene"
    DAY = "Day"


class Lasts(StrEnum):
    ROUNDS = "Rounds"
    SCENE = "Scene"
    DAY = "Day"
    UNTIL_REMOVED = "Until removed"


class Duration(Frozen):
    lasts: Lasts = Lasts.UNTIL_REMOVED
    rounds: int = 1

    @property
    def length(self) -> tuple[int, int]:
        """A key that sorts shorter durations first."""
        return list(Lasts).index(self.lasts), self.rounds

    def __str__(self) -> str:
        if self.lasts is Lasts.ROUNDS:
            return counted(self.rounds, "round")
        return {Lasts.SCENE: "the scene", Lasts.DAY: "the day"}.get(self.lasts, "until removed")


class Structure(StrEnum):
    """How a round is divided."""

    TDGS = "TDGS"
    DICEMOB = "DiceMob"
    CLASSIC = "Classic"


class Pool(StrEnum):
    """What a turn holds, and so what an action can cost. Each structure uses some of these."""

    ACTION = "Action"
    STEP = "Step"
    COMBAT = "Combat"
    NON_COMBAT = "Non-combat"
    DEFENSIVE = "Defensive"
    PASSIVE = "Passive"
    MOVEMENT = "Movement"
    BONUS = "Bonus Action"
    OTHER = "Other Activity"
    REACTION = "Reaction"
    FREE = "Free"


POOLS_OF = {
    Structure.TDGS: (Pool.ACTION, Pool.STEP, Pool.FREE),
    Structure.DICEMOB: (Pool.COMBAT, Pool.NON_COMBAT, Pool.DEFENSIVE, Pool.PASSIVE, Pool.FREE),
    Structure.CLASSIC: (Pool.MOVEMENT, Pool.ACTION, Pool.BONUS, Pool.OTHER, Pool.REACTION, Pool.FREE),
}
