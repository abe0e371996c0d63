"""An action as it is declared: who, what, and at what."""

from dataclasses import field
from enum import StrEnum

from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Band, Direction, Square
from tdgs_desktop.rules.model.battle_map import Cover


class Flanking(StrEnum):
    """How many enemies a melee target has around it, as a bonus to hit it."""

    NONE = "Alone"
    FLANKED = "Flanking"
    SURROUNDED = "Surrounded"
    OVERWHELMED = "Overwhelmed"

    @property
    def bonus(self) -> int:
        return 2 * _BY_BONUS.index(self)


_BY_BONUS = tuple(Flanking)


class Aim(Frozen):
    """Where an action is aimed, and what the GM says about it."""

    targets: tuple[Id, ...] = ()  # Combatants. For an area without a map: all who are caught.
    square: Square | None = None  # Where an area, a throw or a teleport goes.
    direction: Direction | None = None  # Of a cone, a line or a slide.
    spared: tuple[Id, ...] = ()  # Left out of a selective area.
    modifier: int = 0  # The GM's own.
    difficulty: int = 10  # When no creature opposes the roll.
    against_difficulty: bool = False  # It is aimed at someone who has no sheet.
    # Requirements that the GM says hold, by their words.
    ticked: tuple[str, ...] = field(default=(), kw_only=True)
    # What the GM says of the position. A map works these out itself.
    band: Band | None = None
    flanking: Flanking = Flanking.NONE
    cover: Cover = Cover.NONE
    bystanders: tuple[Id, ...] = ()  # Who stands near the target of a scatter or splash.
    fumble_on_self: bool | None = None  # The GM's pick for a scatter's natural 1; None rolls a d2.


class RaisedDefence(Frozen):
    """A defence raised against one action."""

    target_id: Id
    source: str
    defence: int = 0
    percent: int = 0


class Declaration(Frozen):
    """Who does which action, at what."""

    actor_id: Id  # A combatant.
    action_key: str
    aim: Aim = Aim()
    guards: tuple[RaisedDefence, ...] = ()
    concentration_id: Id | None = None  # What keeps its conditions up.
    overruled: tuple[str, ...] = ()  # The restrictions that the GM set aside for it, by key.


class TurnChoice(Frozen):
    """One thing that a combatant is to do on its turn: an action, a move, a climb, a door or a bomb."""

    actor_id: Id
    declaration: Declaration | None = None
    square: Square | None = None  # Where it walks, or where it throws the bomb.
    height: int | None = None
    door_id: int | None = None
    bomb_id: Id | None = None
    start: Square | None = None  # In a suggested turn: where it should be standing by then.
