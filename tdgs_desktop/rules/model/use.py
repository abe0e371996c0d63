"""What happens when an ability or item is used: whom it reaches, what is rolled, and the outcomes."""

from dataclasses import field
from enum import StrEnum

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool, Structure
from tdgs_desktop.rules.model.parts import Catches, Outcome
from tdgs_desktop.rules.model.requirements import Conditional


class Range(StrEnum):
    SELF = "Self"  # The user; or, with an area, the area starts at the user.
    MELEE = "Melee"
    REACH = "Reach"
    THROWN = "Thrown"
    RANGED = "Ranged"
    LONG = "Long Range"


class Trigger(StrEnum):
    """What an Interrupt answers."""

    MELEE = "A melee attack on you"
    RANGED = "A ranged attack on you"
    ATTACK = "Any attack on you"
    ALLY_ATTACKED = "An attack on you or an ally"
    SPELL = "An enemy casts a spell"


class Use(Conditional):
    action: BaseAction | None = None  # Decides which bonuses count, and the default stat pairing.
    rolled: bool = False  # False: it simply works.
    your_stat: Stat | None = None
    their_stat: Stat | None = None
    hit_bonus: int = 0
    adds_stat: bool = True
    with_weapon: bool = False  # Made with an equipped weapon of the same action, and adds to it.
    range: Range = Range.SELF
    max_squares: int | None = None
    area: str = ""
    catches: Catches = Catches.EVERYONE
    half_on_miss: bool = False
    critical_percent: int = 25  # For each pip of the critical's d4.
    concentration: bool = False
    outcomes: tuple[Outcome, ...] = ()
    scatter: bool = False
    area_rolls: bool = False  # A scattering area also rolls against each creature in it.
    splash: int = 0  # The spread in squares; 0 for none.
    fuse: int = 0  # Rounds until it goes off; 0 for on contact.
    roll_distance: str = ""  # Dice: how far a thing with a fuse rolls on after a miss.
    trigger: Trigger = Trigger.ATTACK
    instant_ref: int | None = None  # None: the user's REF.
    costs: dict[Structure, Pool] = field(default_factory=dict)  # In place of the usual cost.

    @property
    def yours(self) -> Stat | None:
        return self.your_stat or (self.action.pairing.yours if self.action else None)

    @property
    def theirs(self) -> Stat | None:
        return self.their_stat or (self.action.pairing.theirs if self.action else None)
