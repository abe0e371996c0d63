"""What range and position do to a roll (Document 14)."""

from dataclasses import dataclass

from tdgs_desktop.rules.combat.declaration import Aim
from tdgs_desktop.rules.combat.encounter import Combatant
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.grid.battle_map import Cover
from tdgs_desktop.rules.grid.squares import Band, Footprint, Square
from tdgs_desktop.rules.library.use import Range, Use
from tdgs_desktop.rules.stats import Size
from tdgs_desktop.rules.sums import Line

EXTENDED_PENALTY = -2
_EXTENDED = {Range.THROWN: Band.FAR, Range.RANGED: Band.DISTANT}


@dataclass(frozen=True)
class Position:
    band: Band | None = None
    lines: tuple[Line, ...] = ()  # For the roll.
    cover: Cover = Cover.NONE
    problems: tuple[str, ...] = ()


def farthest(use: Use, size: Size) -> int | None:
    """In squares, edge to edge; None for no limit."""
    usual = {Range.MELEE: size.reach, Range.REACH: max(size.reach, 4), Range.THROWN: 10}
    return use.max_squares or usual.get(use.range)


def position(fight: Fight, actor: Combatant, use: Use, aim: Aim, there: Footprint | None) -> Position:
    """Towards a creature or a square. Off the map, it is what the GM says in `aim`."""
    here = fight.footprint(actor)
    if here and there:
        squares = here.gap(there)
    elif aim.band:
        squares = aim.band.nearest
    else:
        return Position(cover=aim.cover)
    band, limit = Band.of(squares), farthest(use, fight.sheet(actor).size)
    too_far = limit is not None and squares > limit
    return Position(
        band,
        (Line(f"{band} range", EXTENDED_PENALTY),) if _EXTENDED.get(use.range) is band else (),
        aim.cover,
        (f"That is {squares} squares away, and this reaches {limit}.",) if too_far else (),
    )


def caught_in(fight: Fight, area: frozenset[Square]) -> list[Combatant]:
    """Everyone alive with any square in the area."""
    return [
        fight.combatant(id) for id, place in fight.footprints.items() if not area.isdisjoint(place.squares)
    ]
