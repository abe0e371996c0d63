"""A declared deed worked out up to the dice. The odds shown and the roll made both come from here."""

from dataclasses import dataclass, replace
from functools import cached_property

from tdgs_desktop.rules.characters.blow import Blow
from tdgs_desktop.rules.characters.checks import virtual
from tdgs_desktop.rules.characters.deeds import Deed, acting_stat, blow_of, hit_bonus
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.position import Position, position
from tdgs_desktop.rules.grid.squares import Footprint
from tdgs_desktop.rules.library.effects import Helpless
from tdgs_desktop.rules.library.use import Range
from tdgs_desktop.rules.resolution import Check
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.sums import Line, Sum


@dataclass(frozen=True)
class Strike:
    """The deed against one creature, or against a square or a difficulty when `target` is None."""

    target: Combatant | None
    position: Position
    check: Check | None  # None: it simply works.
    blow: Blow
    guard: int = 0  # Percent off the damage, from a defence.


class Attempt:
    def __init__(self, fight: Fight, declaration: Declaration, deed: Deed) -> None:
        self.fight, self.declaration, self.deed = fight, declaration, deed
        self.use, self.aim = deed.use, declaration.aim
        self.actor = fight.combatant(declaration.actor_id)
        self.entity, self.sheet = fight.entity(self.actor), fight.sheet(self.actor)

    @cached_property
    def target(self) -> Combatant | None:
        return self.fight.combatant(self.aim.targets[0]) if self.aim.targets else None

    @cached_property
    def aimed_at(self) -> Footprint | None:
        """The target's footprint or the square chosen; None without a map."""
        if self.target:
            return self.fight.footprint(self.target)
        return Footprint(*self.aim.square) if self.aim.square else None

    @cached_property
    def strikes(self) -> list[Strike]:
        """One for each d20 that the deed opens with."""
        if self.use.range is Range.SELF and not self.aim.targets:
            return [self.strike(None if self.use.rolled else self.actor, Position())]
        return [self.strike(self.fight.combatant(id)) for id in self.aim.targets] or [self.strike(None)]

    @cached_property
    def problems(self) -> list[str]:
        """What is wrong with the aim."""
        return [problem for strike in self.strikes for problem in strike.position.problems]

    def strike(self, target: Combatant | None, where: Position | None = None) -> Strike:
        if where is None:
            there = self.fight.footprint(target) if target else self.aimed_at
            where = position(self.fight, self.actor, self.use, self.aim, there)
        guards = [each for each in self.declaration.guards if target and each.target_id == target.id]
        check = None
        if self.use.rolled:
            check = self._check(target, where, [Line(x.source, x.defence) for x in guards if x.defence])
        blow = blow_of(self.sheet, self.deed, self.entity.id, where.band)
        if self.declaration.concentration_id:
            blow = replace(blow, concentration_id=self.declaration.concentration_id)
        return Strike(target, where, check, blow, min(100, sum(each.percent for each in guards)))

    def _check(self, target: Combatant | None, where: Position, guards: list[Line]) -> Check:
        use, stat = self.use, self.use.theirs
        modifiers = hit_bonus(self.sheet, self.deed).plus(*where.lines)
        if self.aim.modifier:
            modifiers = modifiers.plus(Line("GM", self.aim.modifier))
        theirs, helpless = virtual(self.aim.difficulty), False
        if target and stat:
            defender = self.fight.sheet(target)
            theirs = defender.effective(stat, use.action, where.band, defending=True).plus(*guards)
            theirs = _with_cover(theirs, stat, where)
            modifiers = modifiers.plus(*defender.incoming_bonuses(use.action, self.entity.id))
            helpless = stat is Stat.REF and bool(defender.effects(Helpless))
        yours = acting_stat(self.sheet, self.deed, where.band)
        return Check(yours, theirs, modifiers, self.sheet.luck, helpless)


def _with_cover(theirs: Sum, stat: Stat, where: Position) -> Sum:
    if not where.cover.bonus:
        return theirs
    why_not = "" if stat is Stat.REF else "only counts for REF"
    return theirs.plus(Line(f"{where.cover} cover", where.cover.bonus, why_not))
