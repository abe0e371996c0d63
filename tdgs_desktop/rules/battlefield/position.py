"""What range and position do to a roll (Documents 9 and 14)."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight, lasting
from tdgs_desktop.rules.battlefield.lighting import light_for, light_on
from tdgs_desktop.rules.battlefield.perception import is_blind, is_hidden_from, is_unseen, sees
from tdgs_desktop.rules.core.base_actions import ATTACKS, CASTS, BaseAction
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Band, Footprint, squares_text
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.core.sums import Line
from tdgs_desktop.rules.grid.segments import TOUCH
from tdgs_desktop.rules.model.battle_map import Cover, Light
from tdgs_desktop.rules.model.declaration import Aim, Flanking
from tdgs_desktop.rules.model.effects import Blindness, Darkvision, Hindrance, Invisibility, LowLightVision
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.sheet import Sheet

EXTENDED_PENALTY = DARKNESS_PENALTY = SQUEEZING_PENALTY = -2
UNSEEN_PENALTY = -4
HIGH_GROUND_BONUS = 2
SURROUNDING, OVERWHELMING = 3, 5
CLOSE = (Range.MELEE, Range.REACH)
AT_A_DISTANCE = (Range.THROWN, Range.RANGED, Range.LONG)
_USUAL_LIMITS = {
    (kind, size): {Range.MELEE: size.reach, Range.REACH: max(size.reach, 4), Range.THROWN: 10}.get(kind)
    for kind in Range
    for size in Size
}
_AIMED = (*ATTACKS, *CASTS, BaseAction.GRAPPLE, BaseAction.SHOVE)
_UNSAID = (None, Cover.NONE, Flanking.NONE)
_EXTENDED = {Range.THROWN: Band.FAR, Range.RANGED: Band.DISTANT}


class Position(Frozen):
    band: Band | None = None
    lines: tuple[Line, ...] = ()  # For the roll.
    cover: Cover = Cover.NONE
    problems: tuple[str, ...] = ()


ANYWHERE = Position()


def farthest(use: Use, size: Size) -> int | None:
    """How far a use reaches, in squares from edge to edge; None for no limit."""
    return use.max_squares or _USUAL_LIMITS[use.range, size]


def extended_from(sheet: Sheet, use: Use) -> int | None:
    """From how many squares a use has the penalty for extended range; None if it never has."""
    start = _EXTENDED[use.range].nearest if use.range in _EXTENDED else None
    beyond_reach = start is None or start > (farthest(use, sheet.size) or start)
    return None if beyond_reach or ignored_by(sheet, Hindrance.RANGE) else start


@cached
def threat_range(sheet: Sheet) -> int:
    """How far its longest melee weapon reaches."""
    return max((farthest(use, sheet.size) or 0 for use in _melee_weapons(sheet)), default=sheet.size.reach)


def reach_weapon(sheet: Sheet) -> bool:
    return any(use.range is Range.REACH for use in _melee_weapons(sheet))


def position(
    fight: Fight,
    actor: Combatant,
    use: Use,
    aim: Aim,
    there: Footprint | None,
    target: Combatant | None = None,
) -> Position:
    """The range, cover and modifiers towards a creature or a square. Off the map, `aim` says them."""
    where = _placed(fight, actor, use, aim, there, target)
    if _all_in_view(fight, actor, target):
        return where
    aimed_at = target if target and target.id in aim.targets else None
    if (why := _unseen(fight, actor, aimed_at)) and _is_aimed(fight.sheet(actor), use):
        where = replace(where, lines=(*where.lines, Line(why, UNSEEN_PENALTY)))
    elif there and light_on(fight, there) is not Light.BRIGHT:
        aimed = actor.square and _is_aimed(fight.sheet(actor), use)
        where = replace(where, lines=(*where.lines, _poor_light(fight, actor, there))) if aimed else where
    if aimed_at and is_hidden_from(aimed_at, actor) and use.action is not BaseAction.SEARCH:
        # One who is in the act of striking can be answered.
        fight.reads_bookkeeping()
        acting = (each.actor_id for pending in fight.encounter.pending for each in pending.declarations)
        if aimed_at.id not in acting:
            problem = f"{fight.name(aimed_at)} is hidden from {fight.name(actor)}. Search first."
            where = replace(where, problems=(*where.problems, problem))
    return where


def _all_in_view(fight: Fight, actor: Combatant, target: Combatant | None) -> bool:
    """Whether no poor light, hiding, blindness or invisibility bears on an aim."""
    if target and (target.hiding or fight.sheet(target).effects(Invisibility)):
        return False
    return not is_blind(fight, actor) and (fight.board is None or fight.board.all_bright)


def _unseen(fight: Fight, actor: Combatant, target: Combatant | None) -> str:
    if is_blind(fight, actor):
        return fight.sheet(actor).effects(Blindness)[0].source
    return "Target is unseen" if target and is_unseen(fight, target, actor) else ""


def _poor_light(fight: Fight, actor: Combatant, there: Footprint) -> Line:
    """The line for aiming at a place that is not brightly lit, struck out if a sense makes up for that."""
    sheet, light = fight.sheet(actor), light_for(fight, actor, there)
    why_not = ignored_by(sheet, Hindrance.DARKNESS)
    if light is Light.BRIGHT and not why_not:
        senses = [each.source for kind in (LowLightVision, Darkvision) for each in sheet.effects(kind)]
        why_not = f"ignored by {senses[0]}"
    return Line("Dim light" if light_on(fight, there) is Light.DIM else "Darkness", DARKNESS_PENALTY, why_not)


def _is_aimed(sheet: Sheet, use: Use) -> bool:
    """Whether it is an attack or a spell that has to find its mark, as an area that is not thrown has not."""
    if (use.area and not (use.scatter or use.fuse)) or not use.theirs:
        return False
    return use.action in _AIMED or any(
        x.use == use for x in actions_of(sheet).values() if x.is_spell or x.is_attack
    )


def _placed(
    fight: Fight, actor: Combatant, use: Use, aim: Aim, there: Footprint | None, target: Combatant | None
) -> Position:
    board, here, sheet = fight.board, fight.footprint(actor), fight.sheet(actor)
    if (
        not (board and here and there)
        and (aim.band, aim.cover, aim.flanking) == _UNSAID
        and not (target and fight.rise(actor, target))
    ):
        return ANYWHERE
    melee = use.range in CLOSE and (use.action is BaseAction.MELEE or use.theirs is Stat.REF) and not use.area
    if not (board and here and there):
        rise = fight.rise(actor, target) if target else 0
        where = _at_range(sheet, use, aim.band.nearest, aim.band) if aim.band else ANYWHERE
        if rise > (aim.band.nearest if aim.band else 0):
            where = _at_range(sheet, use, rise)
        cover = Cover.NONE if use.range in CLOSE and not use.area else aim.cover
        return _covered(
            replace(where, lines=where.lines + (_flanking_bonus(aim.flanking) if melee else ())), cover
        )
    if not board.fits(there):
        return Position(problems=("That is off the map.",))
    mine, theirs = board.body(here), board.body(there)
    other = target or fight.flyer_over((there.x, there.y))
    level = fight.level(other) if other and other.height else board.elevation(theirs)
    rise = fight.rise(actor, other) if other else abs(fight.level(actor) - level) if actor.height else 0
    where = _at_range(sheet, use, max(mine.gap(theirs), rise))
    lines = [*where.lines]
    if melee and target:
        lines += _flanking_bonus(flanking(fight, actor, target))
    if fight.campaign.settings.high_ground and board.elevation(mine) + actor.height > level:
        lines.append(Line("High ground", HIGH_GROUND_BONUS))
    if mine != here:
        lines.append(Line("Squeezing", SQUEEZING_PENALTY))
    if theirs != there:
        lines.append(Line("Target is squeezing", -SQUEEZING_PENALTY))
    where = Position(where.band, tuple(lines), problems=where.problems)
    if not sees(fight, actor, there):
        return replace(where, problems=(*where.problems, "There is no line of sight."))
    return _covered(where, board.cover(mine, theirs)) if target and use.range not in CLOSE else where


def ignored_by(sheet: Sheet, hindrance: Hindrance) -> str:
    """Why a line does not count for this creature, or the empty string."""
    return f"ignored by {source}" if (source := sheet.ignores(hindrance)) else ""


def flanking(fight: Fight, actor: Combatant, target: Combatant) -> Flanking:
    """How far the target is flanked, counting its enemies who stand beside it and are able to act."""
    board, here, there = fight.board, fight.footprint(actor), fight.footprint(target)
    if not (board and here and there) or max(here.gap(there), fight.rise(actor, target)) > 1:
        return Flanking.NONE
    others = [
        place
        for id, place in fight.footprints.items()
        if place.gap(there) <= 1 and id != actor.id and _threatens(fight, fight.combatant(id), target, there)
    ]
    if len(others) + 1 >= SURROUNDING:
        return Flanking.OVERWHELMED if len(others) + 1 >= OVERWHELMING else Flanking.SURROUNDED
    return Flanking.FLANKED if any(flanks(here, other, there) for other in others) else Flanking.NONE


@lasting
def is_flanked(fight: Fight, target_id: Id) -> bool:
    target = fight.combatant(target_id)
    there = fight.places[target_id]
    near = (fight.combatant(id) for id, place in fight.footprints.items() if place.gap(there) <= 1)
    foes = (x for x in near if x.side.hostile_to(target.side) and not fight.entity(x).down)
    return any(flanking(fight, each, target) is not Flanking.NONE for each in foes)


def flanks(one: Footprint, other: Footprint, target: Footprint) -> bool:
    """Whether the line between two attackers crosses opposite sides or corners of the target."""
    start, end, corner = one.centre, other.centre, (target.x, target.y)
    for axis, across in ((0, 1), (1, 0)):
        low, high = sorted((start[axis], end[axis]))
        if low <= corner[axis] and corner[axis] + target.size <= high:
            slope = (end[across] - start[across]) / (end[axis] - start[axis])
            crossings = (start[across] + slope * (corner[axis] + at - start[axis]) for at in (0, target.size))
            if all(-TOUCH <= at - corner[across] <= target.size + TOUCH for at in crossings):
                return True
    return False


def _threatens(fight: Fight, other: Combatant, target: Combatant, there: Footprint) -> bool:
    return (
        other.side.hostile_to(target.side)
        and not (other.waiting and fight.encounter.running)
        and not unable_to_act(fight.sheet(other), fight.entity(other))
        and fight.rise(other, target) <= 1
        and sees(fight, other, there)
    )


def _flanking_bonus(how: Flanking) -> tuple[Line, ...]:
    return (Line(str(how), how.bonus),) if how.bonus else ()


def _at_range(sheet: Sheet, use: Use, squares: int, said: Band | None = None) -> Position:
    band, limit = Band.of(squares), farthest(use, sheet.size)
    lines: tuple[Line, ...] = ()
    problems: tuple[str, ...] = ()
    if _EXTENDED.get(use.range) is band:
        lines = (Line(f"{band} range", EXTENDED_PENALTY, ignored_by(sheet, Hindrance.RANGE)),)
    if limit is not None and squares > limit:
        away = f"at {said} range" if said else f"{squares_text(squares)} away"
        problems = (f"That is {away}, and this reaches {limit or 'only its own square'}.",)
    return Position(band, lines, problems=problems)


def _covered(where: Position, cover: Cover) -> Position:
    problems = ("The target has full cover.",) if cover is Cover.FULL else ()
    return Position(where.band, where.lines, cover, where.problems + problems)


def _melee_weapons(sheet: Sheet) -> list[Use]:
    return [
        action.use for action in actions_of(sheet).values() if action.is_weapon and action.use.range in CLOSE
    ]
