"""Abilities written for one test, and a fight to try them in."""

import pytest

from tdgs_desktop.rules.core.time import Structure, Timing
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Magic, TraitSource
from tdgs_desktop.rules.model.use import Range, Use
from tests.ring import Ring
from tests.table import Tabletop

EVERY_STRUCTURE = pytest.mark.parametrize("structure", Structure)


def trait(name, *effects, **fields):
    kind = {"type": AbilityType.TRAIT, "tier": None, "trait_source": TraitSource.OTHER}
    return Ability(id=name, name=name, effects=effects, **kind, **fields)


def spell(name, *outcomes, magic=Magic.ARCANE, tags=(), timing=Timing.ACTION, **use):
    """One that simply works at any distance, unless `use` says otherwise."""
    use = Use(**{"range": Range.LONG, "adds_stat": False} | use, outcomes=outcomes)
    return Ability(id=name, name=name, type=AbilityType.SPELL, magic=magic, timing=timing, use=use, tags=tags)


class Trial(Ring):
    """Bo has the cards and goes first; then his ally Al, Foe and Other. All have 50 HP and hit for 10.

    On a map they stand in a row: Al on x = 3, Bo on 5, Foe on 6 and Other on 12.
    """

    def __init__(self, *cards, structure=Structure.TDGS, on_grid=True, foe=(), foe_tags=(), library=()):
        super().__init__(Tabletop(), structure, on_grid)
        self.table.put(*cards, *foe, *library)
        for name, x, reflex, known in (
            ("Bo", 5, 13, cards),
            ("Al", 3, 12, ()),
            ("Foe", 6, 11, foe),
            ("Other", 12, 10, ()),
        ):
            join = self.hero if name in ("Bo", "Al") else self.foe
            tags = foe_tags if name == "Foe" else ()
            join(
                name, {each.name: 1 for each in known}, at=(x, 5) if on_grid else None, REF=reflex, tags=tags
            )
            self.set(name, offer_reactions=False)
        self.start()

    def until(self, name, round=None):
        """Ends turns until it is this one's."""
        for _ in range(60):
            if name in self.names(self.encounter.active) and round in (None, self.encounter.round):
                return
            self.next()
        raise AssertionError(f"{name} never had a turn")

    def hit(self, name, target, action="Unarmed", dice=(18,), **aim):
        """An attack that hits, whoever's turn it is."""
        self.act(name, action, target, dice=dice, anyway=True, **aim)

    def lost(self, *names):
        return [50 - self.hp(name) for name in names]

    def stat(self, name, stat):
        return self.table.sheet(self.entity(name).id).apparent(stat).total

    def condition(self, name):
        return self.table.entry(Condition, name).id
