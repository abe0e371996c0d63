"""What a sheet says, in words and figures, whichever way it is then laid out."""

from dataclasses import dataclass
from typing import NamedTuple

from tdgs_desktop.printing.ability_text import AbilityText
from tdgs_desktop.rules.core.words import with_count
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look

Pair = tuple[str, str]  # A label and its value.


class StatFigures(NamedTuple):
    stat: str
    apparent: str = ""
    base: str = ""
    total: int = 0  # The apparent value, to compare by.


class ActionFigures(NamedTuple):
    name: str
    yours: str
    against: str  # Empty if nobody opposes it.
    total: int = 0  # The stat and its bonus, to compare by.


class Defence(NamedTuple):
    """The stat that opposes one kind of attack."""

    against: str  # `melee`, or `attacks` for both melee and ranged.
    stat: str = ""
    figure: str = ""
    total: int = 0

    @property
    def pair(self) -> Pair:
        return f"Against {self.against}", f"{self.stat} {self.figure}".strip()


class Detail(NamedTuple):
    """A labelled value under the name."""

    label: str
    value: str = ""
    field: str = ""  # Its form field, if it has one.
    amount: int | None = None  # What that field holds at first.


@dataclass(frozen=True)
class Health:
    now: int
    most: int
    knockout: int

    def __str__(self) -> str:
        hurt = f"{self.now} of " if self.now != self.most else ""
        return f"{hurt}{self.most}" + (f", knocked out at {self.knockout}" if self.knockout else "")


@dataclass(frozen=True)
class UseBoxes:
    """Something that is ticked off as it is used: a cooldown, or a pool."""

    name: str = ""
    note: str = ""
    total: int = 3
    used: int = 0


@dataclass(frozen=True)
class Attack:
    name: str = ""
    stat: str = ""
    hit: str = ""
    against: str = ""
    range: str = ""
    damage: str = ""
    note: str = ""
    ability_id: str = ""
    unarmed: bool = False
    squares: str = ""  # The range as a figure: `1`, `10`, `Any` or `Self`.
    far: str = ""  # The penalty for extended range, and where it starts.

    @property
    def cells(self) -> tuple[str, ...]:
        return self.name, self.stat, self.hit, self.against, f"{self.squares} {self.far}".strip(), self.damage

    @property
    def sentence(self) -> str:
        roll = f"{self.stat} {self.hit}" + (f" vs {self.against}" if self.against else "") if self.hit else ""
        damage = f"damage {self.damage}" if self.damage else ""
        return f"{', '.join(filter(None, (roll, self.range, damage)))}. {self.note}".strip()


@dataclass(frozen=True)
class Gear:
    name: str
    where: str
    quantity: int
    weight: str
    note: str

    @property
    def cells(self) -> tuple[str, ...]:
        return self.name, self.where, str(self.quantity), self.weight

    @property
    def counted(self) -> str:
        return with_count(self.name, self.quantity)


@dataclass(frozen=True, kw_only=True)
class SheetContents:
    """All that one sheet says. What is left empty is printed as room to write in."""

    name: str = ""
    subtitle: str = ""  # Race, classes and size.
    tier: str = ""
    player: str = ""
    details: list[Detail]
    stats: list[StatFigures]
    health: Health | None = None
    defences: list[Defence]  # Two that are equal are given as one.
    each_defence: tuple[Defence, ...] = ()
    deflection: int | None = None
    actions: list[ActionFigures]
    attacks: list[Attack]
    cooldowns: list[UseBoxes]
    slots: list[Pair]
    turn: list[Pair]  # What a turn holds, and what each part pays for.
    order: str  # Who goes first.
    usual_conditions: list[ConditionIcon]  # Those that it does not have, to tick.
    empty_slots: tuple[str, ...] = ()
    look: Look | None = None
    streak: int = 0
    resistances: tuple[Pair, ...] = ()  # Each against one type of damage.
    load: str = ""
    luck: str = ""  # How it bends a roll.
    # The notable ones are those that cannot be read straight off the stats.
    notable_defences: tuple[Defence, ...] = ()
    notable_actions: tuple[ActionFigures, ...] = ()
    pools: tuple[UseBoxes, ...] = ()
    conditions: tuple[str, ...] = ()
    reminders: tuple[Pair, ...] = ()
    abilities: tuple[AbilityText, ...] = ()
    glossary: tuple[Pair, ...] = ()  # The conditions that it has or causes.
    gear: tuple[Gear, ...] = ()
    prose: tuple[Pair, ...] = ()

    @property
    def player_and_details(self) -> list[Detail]:
        return [Detail("Player", self.player), *self.details]

    @property
    def deflection_pair(self) -> Pair:
        return "Deflection", "" if self.deflection is None else f"{self.deflection}%"
