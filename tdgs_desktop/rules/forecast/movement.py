"""Where a creature goes: towards a target and through doors, round to a flank, or out of harm's way."""

from itertools import pairwise

from tdgs_desktop.rules.battlefield.fight import Fight, lasting
from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.battlefield.position import threat_range
from tdgs_desktop.rules.battlefield.terrain import is_free, pathfinder_for, why_not_fly
from tdgs_desktop.rules.battlefield.zones import is_caught
from tdgs_desktop.rules.combat.attacks.bombs import area_of
from tdgs_desktop.rules.combat.costs.paying import offered, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.routes import can_step, crowd, reachable, step_to
from tdgs_desktop.rules.combat.turns.closing_in import way_into_reach
from tdgs_desktop.rules.combat.turns.moving import allowance
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import STEPS, Direction, Footprint, Square, distance
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.forecast.assessment import Assessment, Participant
from tdgs_desktop.rules.forecast.repertoire import MAIN_POOLS, Card
from tdgs_desktop.rules.grid.board import REMEMBERED, Board
from tdgs_desktop.rules.grid.pathfinder import Pathfinder
from tdgs_desktop.rules.grid.segments import distance_to
from tdgs_desktop.rules.maps.doors import bars_the_party
from tdgs_desktop.rules.model.battle_map import WallKind
from tdgs_desktop.rules.model.declaration import Aim, Declaration, TurnChoice
from tdgs_desktop.rules.model.effects import Hindrance
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.sheet.actions import is_harmful

LONGEST_RETREAT = 4  # In one move. It is out of any reach but the longest, and few squares need be searched.
DETOUR = 6  # How much longer a way round other creatures may be.


def free_squares(assessment: Assessment, left: dict[Pool, int]) -> int:
    """How far it can move, with these pools left, and still have its main action."""
    fight, actor, structure = assessment.fight, assessment.actor, structure_of(assessment.fight)
    squares, price = actor.squares_left + left.get(Pool.MOVEMENT, 0), structure.prices[ActionKind.MOVE]
    if price not in MAIN_POOLS and left.get(price):
        squares += assessment.me.sheet.apparent(Stat.MOV).total
    if assessment.me.sheet.hindered:
        return min(max(squares, left.get(Pool.STEP, 0)), allowance(fight, actor))
    return squares or min(1, left.get(Pool.STEP, 0))


def has_moved(assessment: Assessment) -> bool:
    """Whether it has spent any of what a Move is paid with."""
    used = assessment.actor.used
    return bool(used.get(Pool.MOVEMENT) or used.get(structure_of(assessment.fight).prices[ActionKind.MOVE]))


def provokes(assessment: Assessment) -> bool:
    """Whether walking away would invite an opportunity attack."""
    slips = assessment.actor.disengaged or assessment.me.sheet.ignores(Hindrance.OPPORTUNITY)
    return offered(assessment.fight, ActionKind.OPPORTUNITY) and not slips and bool(assessment.threats)


def towards(
    assessment: Assessment, other: Participant, reach: int, squares: int, *, arriving: bool = False
) -> TurnChoice | None:
    """The next move on the way to having it in reach and sight. With `arriving`, only the last."""
    fight, actor, here, there = assessment.fight, assessment.actor, assessment.me.place, other.place
    if not (here and there and squares and (pathfinder := pathfinder_for(fight, actor))):
        return None
    if (actor.height or other.combatant.height) and fight.rise(actor, other.combatant) > reach:
        height = min(other.combatant.height, actor.height + squares)
        return TurnChoice(actor.id, height=height) if assessment.me.known.flies else None
    # Whoever walks up with nothing left to strike with is struck first, so it lets the enemy come, once.
    wary = 0 if arriving else _striking_distance(assessment, other)
    if wary and here.gap(there) <= wary + 1:
        if has_moved(assessment):
            return None
        wary = 0
    barred, taken = crowd(fight, actor.id)
    danger, start = dangers(assessment), (here.x, here.y)
    if squares == 1 and arriving:
        spots = (Footprint(*x.square, here.size) for x in pathfinder.steps(start) if not x.harmful)
        near = (
            x[:2]
            for x in spots
            if x.gap(there) <= reach and x[:2] not in taken and sees(fight, actor, there, x)
        )
        best = min(near, key=lambda x: (danger.get(x, 0), x[0] != here.x and x[1] != here.y), default=None)
        return TurnChoice(actor.id, square=best) if best else None
    opened = _through_doors(fight, actor, pathfinder)
    way = _open_way(opened, start, there, reach)
    if way and (way[-1] in taken or not (barred.isdisjoint(way) and danger.keys().isdisjoint(way))):
        most = len(way) + DETOUR
        safe = (
            way_into_reach(opened, start, there, reach, barred | danger.keys(), taken, most) if danger else ()
        )
        way = safe or way_into_reach(opened, start, there, reach, barred, taken, most) or way
    stop, cost = start, 0
    for before, square in pairwise((start, *way)):
        step, spot = pathfinder.step(before, square), Footprint(*square, here.size)
        if step is None and before == start and not arriving:
            return _opening(pathfinder.board, actor, spot, here)
        if step is None or square in barred or (cost := cost + step.cost) > squares:
            break
        if wary and spot.gap(there) <= wary and (stop != start or has_moved(assessment)):
            break
        stop = stop if square in taken else square
    return None if stop == start or (arriving and stop != way[-1]) else TurnChoice(actor.id, square=stop)


def has_way(fight: Fight, walker: Combatant, there: Footprint) -> bool:
    """Whether it could walk up to a place, through the doors that it can open."""
    here, pathfinder = fight.places[walker.id], pathfinder_for(fight, walker)
    if pathfinder is None or (here.gap(there) <= 1 and sees(fight, walker, there)):
        return True
    return bool(_open_way(_through_doors(fight, walker, pathfinder), here[:2], there, 1))


def _through_doors(fight: Fight, walker: Combatant, pathfinder: Pathfinder) -> Pathfinder:
    """Its pathfinder as it would be with every door open that it can open."""
    board = _with_doors_open(pathfinder.board, _locked(fight, walker))
    return Pathfinder.on(board, pathfinder.size, pathfinder.ignored, pathfinder.level)


def _striking_distance(assessment: Assessment, other: Participant) -> int:
    """How far off an enemy could move and strike in one turn; 0 if it shoots, or is busy with another."""
    if other.known.shot or not assessment.setting(other).apart:
        return 0
    stepping = offered(assessment.fight, ActionKind.STEP)
    return other.known.main_attack.reach + (1 if stepping else other.sheet.apparent(Stat.MOV).total)


def to_the_flank(assessment: Assessment, other: Participant) -> TurnChoice | None:
    """One step that puts it across a target from the only ally who stands there."""
    here, there = assessment.me.place, other.place
    if not (here and there and here.size == there.size == 1) or here.gap(there) != 1:
        return None
    fight, actor = assessment.fight, assessment.actor
    around = (fight.occupants.get((there.x + x, there.y + y), ()) for x, y in STEPS)
    ids = [id for each in around for id in each if id != actor.id and id not in fight.fallen]
    beside = [fight.places[id] for id in ids if fight.combatant(id).side is actor.side]
    if len(beside) != 1 or beside[0].size > 1:
        return None
    square = (2 * there.x - beside[0].x, 2 * there.y - beside[0].y)
    if distance(square, here[:2]) != 1 or len(assessment.threats) > 1 or not can_step(fight, actor, square):
        return None
    safe = (
        square not in dangers(assessment) and not step_to(assessment.fight, assessment.actor, square).hazards
    )
    return TurnChoice(assessment.actor.id, square=square) if safe else None


def away(assessment: Assessment, squares: int) -> TurnChoice | None:
    """A move out of a zone or a bomb's blast, and for the badly hurt out of the enemy's reach."""
    fight, actor, here = assessment.fight, assessment.actor, assessment.me.place
    if not (here and squares):
        return None
    danger, foes = (
        dangers(assessment),
        [(x.place, threat_range(x.sheet)) for x in assessment.enemies if x.place],
    )
    foes = foes if assessment.falls_back else []

    def risk(square: Square) -> tuple[int, int]:
        spot = Footprint(*square, here.size)
        return danger.get(square, 0), sum(max(0, reach + 2 - spot.gap(place)) for place, reach in foes)

    costs = reachable(fight, actor, min(squares, LONGEST_RETREAT))
    best = min(costs, key=lambda square: (risk(square), costs[square]), default=None)
    return TurnChoice(actor.id, square=best) if best and risk(best) < risk(here[:2]) else None


def by_teleport(assessment: Assessment, card: Card, other: Participant | None) -> TurnChoice | None:
    """A teleport to beside a creature; or with none, away from every enemy."""
    fight, actor, board, here = assessment.fight, assessment.actor, assessment.board, assessment.me.place
    if not (board and here):
        return None
    if other and (there := other.place):
        ring = Footprint(there.x - here.size, there.y - here.size, there.size + here.size + 1).squares
        squares = sorted(ring, key=lambda square: distance(square, here[:2]))
    else:
        far, foes = min(card.reach, 2 * LONGEST_RETREAT), [x.place for x in assessment.enemies if x.place]
        squares = [
            (here.x + x.step[0] * n, here.y + x.step[1] * n) for x in Direction for n in (far, far // 2)
        ]
        squares.sort(key=lambda square: -min((Footprint(*square).gap(each) for each in foes), default=0))
    for square in squares:
        spot = Footprint(*square, here.size)
        fits = here.gap(spot) <= card.reach and board.fits(spot) and board.roomy(spot)
        if (
            fits
            and is_free(fight, actor, square)
            and square not in dangers(assessment)
            and sees(fight, actor, spot)
        ):
            return TurnChoice(actor.id, Declaration(actor.id, card.action.key, Aim(square=square)))
    return None


def fly_up(assessment: Assessment, squares: int) -> TurnChoice | None:
    """For a flyer that would rather shoot, a climb out of every enemy's reach."""
    known, actor = assessment.me.known, assessment.actor
    if known.shot is not known.main_attack or why_not_fly(assessment.fight, actor):
        return None
    walkers = (x.sheet for x in assessment.enemies if not x.known.flies)
    safe = max((threat_range(each) + each.size.squares for each in walkers), default=0)
    height = min(safe, actor.height + squares)
    return (
        TurnChoice(actor.id, height=height)
        if actor.height < height and safe <= known.main_attack.reach
        else None
    )


def dangers(assessment: Assessment) -> dict[Square, int]:
    """The squares where a bomb or a zone would harm it, each with how deep inside it lies."""
    encounter = assessment.fight.encounter
    return _dangers(assessment.fight, assessment.actor.id) if encounter.bombs or encounter.zones else {}


@lasting
def _dangers(fight: Fight, combatant_id: Id) -> dict[Square, int]:
    combatant, found = fight.combatant(combatant_id), dict[Square, int]()
    for zone in fight.encounter.zones:
        harmful = any(is_harmful(fight.campaign, each) for each in zone.rules.outcomes)
        if harmful and is_caught(zone.rules.catches, zone.side, combatant.side):
            found |= dict.fromkeys(zone.squares, 1)
    for bomb in fight.encounter.bombs:
        if bomb.square and combatant_id not in bomb.spared and (blast := area_of(bomb)):
            found |= {x: 1 + max(0, blast.area.length - distance(x, bomb.square)) for x in blast.squares}
    size = fight.sheet(combatant).size.squares
    for (x, y), depth in list(found.items()) if size > 1 else ():
        for square in Footprint(x - size + 1, y - size + 1, size).squares:
            found[square] = max(depth, found.get(square, 0))
    return found


def _locked(fight: Fight, actor: Combatant) -> frozenset[int]:
    """The doors that it cannot open. Only the party has keys, and nobody opens a secret door."""
    encounter, party = fight.encounter, actor.side is Side.PARTY
    return frozenset(
        id
        for door in encounter.doors
        if (bars_the_party(fight, door) if party else (x := encounter.state_of(door)).locked or x.hidden)
        for id in door.wall_ids
    )


@cached
def _with_doors_open(board: Board, locked: frozenset[int]) -> Board:
    doors = [each for each in board.map.walls if each.kind is WallKind.DOOR]
    if all(each.id in board.open_doors or each.id in locked for each in doors):
        return board
    toggled = tuple(x.id for x in doors if x.open != (x.id in board.open_doors or x.id not in locked))
    return _toggled(board.plain or board, toggled)


@cached
def _toggled(plain: Board, doors: tuple[int, ...]) -> Board:
    return Board(plain.map, doors, plain=plain)


def _opening(board: Board, actor: Combatant, onto: Footprint, here: Footprint) -> TurnChoice | None:
    """Opening the shut door nearest to a step that is blocked."""
    shut = [
        x
        for x in board.walls_in((*here.squares, *onto.squares))
        if x.kind is WallKind.DOOR and not board.is_open(x)
    ]
    middle = ((here.centre[0] + onto.centre[0]) / 2, (here.centre[1] + onto.centre[1]) / 2)
    door = min(shut, key=lambda each: (distance_to(middle, (each.start, each.end)), each.id), default=None)
    return TurnChoice(actor.id, door_id=door.id) if door else None


def _open_way(pathfinder: Pathfinder, start: Square, there: Footprint, reach: int) -> tuple[Square, ...]:
    """The way with nobody in it. Fights on one map ask for the same ones, so they are remembered."""
    ways: dict[object, tuple[Square, ...]] = pathfinder.board.memo.setdefault(_open_way, {})
    if (key := (pathfinder, start, there, reach)) not in ways:
        if len(ways) >= REMEMBERED:
            ways.clear()
        ways[key] = way_into_reach(pathfinder, start, there, reach, (), (), None)
    return ways[key]
