"""What an action delivers, fixed at the moment it is made."""

from dataclasses import replace

from tdgs_desktop.rules.core.dice import Expression, parse_dice
from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.model.entity import Cause
from tdgs_desktop.rules.model.entries import Magic
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.parts import Outcome
from tdgs_desktop.rules.model.requirements import Requirement
from tdgs_desktop.rules.model.use import Use


class DamagePart(Frozen):
    source: str
    amount: str  # Dice.
    damage_type: str = ""
    only_when: tuple[Requirement, ...] = ()
    why_not: str = ""  # Set when it is listed but does not count.


class Payload(Frozen):
    """What an action delivers to a target, fixed when it is made."""

    name: str
    use: Use
    source_id: Id  # An entity, which may be gone by the time it lands.
    source_stat: int = 10
    level: int = 1
    magical: bool = False
    parts: tuple[DamagePart, ...] = ()
    concentration_id: Id | None = None
    magic: Magic | None = None
    tags: tuple[str, ...] = ()
    ticked: tuple[str, ...] = ()  # As in the aim.

    @property
    def cause(self) -> Cause:
        return Cause(self.name, self.source_id, self.source_stat, self.magic)

    @lazy
    def damage(self) -> dict[str, Expression]:
        """Its damage by type, in the order listed."""
        totals: dict[str, Expression] = {}
        for part in (each for each in self.parts if not each.why_not):
            totals[part.damage_type] = totals.get(part.damage_type, Expression()) + parse_dice(part.amount)
        return totals

    @lazy
    def is_conditional(self) -> bool:
        return any(each.only_when for each in self.use.outcomes)

    @lazy
    def other_outcomes(self) -> list[Outcome]:
        """What it does to its target besides damage."""
        return [each for each in self.use.outcomes if not (each.on_self or isinstance(each, Damage))]

    @lazy
    def damage_text(self) -> str:
        return " + ".join(f"{amount} {kind}".strip() for kind, amount in self.damage.items())

    @property
    def unconditional(self) -> "Payload":
        """Itself without the damage that has an "only when"."""
        return replace(self, parts=tuple(each for each in self.parts if not each.only_when))

    @property
    def working(self) -> str:
        return parts_text(self.parts)


def parts_text(parts: tuple[DamagePart, ...]) -> str:
    """The parts of some damage: `STR 14 + Longsword 4`, or `2d6 Fire` for one with no source."""
    return " + ".join(
        f"{x.source} {x.amount}" if x.source else f"{x.amount} {x.damage_type}".strip()
        for x in parts
        if not x.why_not
    )


def uncounted_text(parts: tuple[DamagePart, ...]) -> list[str]:
    return [f"Not counted: {x.source} {x.amount} damage, {x.why_not}" for x in parts if x.why_not]
