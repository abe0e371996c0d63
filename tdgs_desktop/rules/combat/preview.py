"""What to show while a deed is being aimed."""

from dataclasses import dataclass, field
from fractions import Fraction

from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.scattering import burst, ring
from tdgs_desktop.rules.combat.splashing import bystanders, shot_line
from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.resolution import chance_of


@dataclass(frozen=True)
class Preview:
    chances: dict[Id, Fraction] = field(default_factory=dict)  # For each combatant, of being affected.
    area: frozenset[Square] = frozenset()
    ring: dict[int, Square] = field(default_factory=dict)
    path: tuple[Square, ...] = ()
    band: frozenset[Square] = frozenset()


def preview(attempt: Attempt) -> Preview:
    chances = {
        strike.target.id: strike.check.chance if strike.check else Fraction(1)
        for strike in attempt.strikes
        if strike.target
    }
    line, target = shot_line(attempt), attempt.aimed_at
    if line and target and attempt.use.scatter:
        return Preview(chances, burst(attempt, line.end), ring(target))
    if line and attempt.use.splash:
        chances |= {
            each.combatant.id: chance_of(each.needed, attempt.sheet.luck) for each in bystanders(attempt)
        }
        return Preview(chances, path=line.path, band=frozenset(line.beside(attempt.use.splash)))
    return Preview(chances)
