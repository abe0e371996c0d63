"""What to show while an action is being aimed. Every chance is exact."""

from collections import defaultdict
from dataclasses import field, replace
from fractions import Fraction
from functools import lru_cache

from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.leaving import zone_area
from tdgs_desktop.rules.combat.attacks.scattering import (
    affects,
    caught_at,
    explosion_roll,
    flight,
    landing_area,
    ring,
    rolled_on,
    target_size,
)
from tdgs_desktop.rules.combat.attacks.splashing import band_of, bystanders, pool_of, served, shot_line, tied
from tdgs_desktop.rules.combat.attacks.stray_shots import candidates, strays
from tdgs_desktop.rules.core.dice import Expression, parse_dice
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.resolution import Check, face_chances
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.grid.scatter import scatter_direction, scatter_faces
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.parts import LeaveZone

CERTAIN = Fraction(1)
Chances = defaultdict[Id, Fraction]


class AimPreview(Frozen):
    chances: dict[Id, Fraction] = field(default_factory=dict)  # For each combatant, of being hit or caught.
    area: frozenset[Square] = frozenset()  # Of a throw: if it hits.
    ring: dict[int, Square] = field(default_factory=dict)
    path: tuple[Square, ...] = ()
    band: frozenset[Square] = frozenset()
    heat: dict[Square, Fraction] = field(default_factory=dict)  # For each square, of a throw ending there.
    cover: dict[Id, Cover] = field(default_factory=dict)  # Of those aimed at or in the area.
    spared: frozenset[Id] = frozenset()  # In the area, but left out by smart targeting.


def outline(attempt: ActionAttempt) -> AimPreview:
    """The squares and who is in them, which is quick. It has no chances."""
    board, line, placed_area = attempt.fight.board, shot_line(attempt), attempt.placed_area
    shown = AimPreview()
    if attempt.thrown and line and attempt.aimed_at:
        placed_area = landing_area(attempt, line.end)
        shown = AimPreview(ring=ring(attempt.aimed_at) if attempt.use.rolled else {})
    if attempt.splashes and line:
        shown = replace(shown, path=line.path, band=frozenset(band_of(attempt)))
    zone = next((each for each in attempt.use.outcomes if isinstance(each, LeaveZone)), None)
    if board and zone and not attempt.area:
        around = zone_area(
            attempt.use, zone, None, attempt.here if zone.on_self else attempt.aimed_at or attempt.here
        )
        shown = replace(shown, area=around.reached(board) if around else frozenset())
    if placed_area and board and attempt.area:
        inside = placed_area.inside(attempt.fight, dead_too=attempt.revives)
        spared = frozenset(each.id for each, _ in inside if not attempt.catches(each))
        return replace(
            shown, area=placed_area.reached(board), cover={x.id: c for x, c in inside}, spared=spared
        )
    return replace(shown, cover={x.target.id: x.position.cover for x in attempt.target_rolls if x.target})


def preview(attempt: ActionAttempt) -> AimPreview:
    """The outline, with each one's chance of being hit. A bomb's are for those who stay where they are."""
    chances: Chances = defaultdict(Fraction)
    heat: defaultdict[Square, Fraction] = defaultdict(Fraction)
    for target_roll in attempt.target_rolls:
        if target_roll.target and (attempt.splashes or not attempt.thrown):
            chances[target_roll.target.id] += target_roll.check.chance if target_roll.check else CERTAIN
    check = attempt.target_rolls[0].check if attempt.target_rolls else None
    # The faces that are left to scatter or to stray, with their chances.
    faces = face_chances(check.luck) if check else {20: CERTAIN}
    if check and attempt.splashes:
        faces = _splash(attempt, check, chances)
    if attempt.thrown:
        _scatter(attempt, check.needed if check else 0, faces, chances, heat)
    elif check and strays(attempt):
        for face in faces.keys() & range(2, check.needed):
            near = candidates(attempt, check.needed - face)
            for each in near:
                chances[each.id] += faces[face] / len(near)
    return replace(outline(attempt), chances={id: x for id, x in chances.items() if x}, heat=dict(heat))


def _splash(attempt: ActionAttempt, check: Check, chances: Chances) -> dict[int, Fraction]:
    """Adds each bystander's chance, and returns the faces that miss and splash nobody."""
    near, damage, left = bystanders(attempt), tuple(attempt.payload.damage.values()), {}
    pool, sides = pool_of(attempt.payload), scatter_faces(target_size(attempt))
    for face, chance in face_chances(check.luck).items():
        hit = [each for each in near if face >= each.needed and pool]
        if not hit and face < check.needed:
            left[face] = chance
        orders = [served(attempt, hit, side) for side in range(1, sides + 1)] if tied(hit) else [hit]
        for order in orders:
            for before, each in enumerate(order, int(face >= check.needed and attempt.target is not None)):
                chances[each.combatant.id] += (
                    chance * sum(_drawn(damage, before, pool).values()) / len(orders)
                )
    return left


@lru_cache(maxsize=64)
def _drawn(damage: tuple[Expression, ...], rolls: int, pool: int) -> dict[int, Fraction]:
    """The chance of each total of so many damage rolls, for the totals that leave something in the pool."""
    if not rolls:
        return {0: CERTAIN}
    totals = _drawn(damage, rolls - 1, pool)
    for amount in damage:
        after: defaultdict[int, Fraction] = defaultdict(Fraction)
        for rolled, chance in amount.chances().items():
            for total, so_far in totals.items():
                if total + max(0, rolled) < pool:
                    after[total + max(0, rolled)] += chance * so_far
        totals = dict(after)
    return totals


def _scatter(
    attempt: ActionAttempt,
    needed: int,
    faces: dict[int, Fraction],
    chances: Chances,
    heat: defaultdict[Square, Fraction],
) -> None:
    fight, use, here, target = attempt.fight, attempt.use, attempt.here, attempt.aimed_at
    hit = sum((chance for face, chance in faces.items() if face >= needed), Fraction())
    on_self = attempt.aim.fumble_on_self
    fumble = faces.get(1, Fraction()) * (Fraction(1, 2) if on_self is None else int(on_self))
    if not (fight.board and here and target):
        return _off_the_map(attempt, needed, faces, hit, fumble, chances)
    feet, square = here.facing(target)
    # Without an area or a fuse, some landings strike one creature, or none, whoever else shares the square.
    bare, struck = not (use.area or use.fuse), defaultdict[Square, Fraction](Fraction)
    for at, chance, who in ((square, hit, attempt.target), (feet, fumble, attempt.actor)):
        if chance:
            heat[at] += chance
            if bare and who:
                chances[who.id] += chance
            else:
                struck[at] += chance
    rolls = parse_dice(use.roll_distance).chances() if use.fuse and use.roll_distance else {0: CERTAIN}
    sides = scatter_faces(target.size)
    for side in range(1, sides + 1):
        squares, direction = flight(fight.board, target, side, needed), scatter_direction(side, target.size)
        for face in faces.keys() & range(2, needed):
            landing, flew = squares[min(needed - face, len(squares) - 1)], len(squares) > 1
            for far, chance in rolls.items():
                rest = rolled_on(fight, landing, direction, far) if far and flew else landing
                share = faces[face] * chance / sides
                heat[rest] += share
                if flew or not bare:
                    struck[rest] += share
    by_cover: defaultdict[tuple[Id, Cover], Fraction] = defaultdict(Fraction)
    for at, chance in struck.items():
        for each, cover in caught_at(attempt, at):
            by_cover[each.id, cover] += chance
    for (id, cover), chance in by_cover.items():
        chances[id] += chance * _through(attempt, id, cover)
    return None


def _off_the_map(
    attempt: ActionAttempt,
    needed: int,
    faces: dict[int, Fraction],
    hit: Fraction,
    fumble: Fraction,
    chances: Chances,
) -> None:
    """Adds a throw's chances with no map, leaving out what the GM later says of a wide miss."""
    use, size = attempt.use, target_size(attempt)
    covered = landing_area(attempt, (0, 0)).squares if attempt.area else frozenset()
    rolls = parse_dice(use.roll_distance).chances() if use.fuse and use.roll_distance else {0: CERTAIN}
    for side in range(1, scatter_faces(size) + 1):
        east, south = scatter_direction(side, size).step
        for face in faces.keys() & range(2, needed):
            for rolled, chance in rolls.items():
                far = needed - face + max(0, rolled)
                if (-east * far, -south * far) in covered:
                    hit += faces[face] * chance / scatter_faces(size)
    near = dict.fromkeys((*attempt.aim.targets[:1], *(attempt.aim.bystanders if attempt.area else ())), hit)
    near[attempt.actor.id] = near.get(attempt.actor.id, Fraction()) + fumble
    for id, chance in near.items():
        if affects(attempt, attempt.fight.combatant(id)):
            chances[id] += chance * _through(attempt, id, Cover.NONE)


def _through(attempt: ActionAttempt, id: Id, cover: Cover) -> Fraction:
    """The chance that the area's own roll, if it has one, hits one who is in it."""
    check = (
        explosion_roll(attempt, attempt.fight.combatant(id), cover).check if attempt.use.area_rolls else None
    )
    return check.chance if check else CERTAIN
