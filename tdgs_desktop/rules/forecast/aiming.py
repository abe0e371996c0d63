"""Where a card could be aimed, and what each aim is worth."""

from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.battlefield.position import AT_A_DISTANCE
from tdgs_desktop.rules.battlefield.zones import is_caught
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, aims_at_ground
from tdgs_desktop.rules.combat.attacks.splashing import within_splash
from tdgs_desktop.rules.core.squares import Direction, Footprint
from tdgs_desktop.rules.forecast.outlook import HURT, Other, Outlook
from tdgs_desktop.rules.forecast.repertoire import Card
from tdgs_desktop.rules.grid.areas import Area, Shape
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.outcomes import Heal, Inflict, Summon, Teleport
from tdgs_desktop.rules.model.parts import Catches, LeaveZone
from tdgs_desktop.rules.model.use import Range

CAUGHT_WITHOUT_MAP = 2  # Besides the user.
OUTRUN = 0.6  # What is left of a bomb's worth, as its targets have time to walk away.
STRAY = 0.25  # The chance that a throw lands on one who stands just outside its area.
MOST_AIMED_AT = 6

Aimed = tuple[
    float, Other | None, Aim | None
]  # Its worth, who must be in reach, and any aim but at that one.


def aims(outlook: Outlook, card: Card, harmful: bool, stride: int, most_rounds: float) -> Iterator[Aimed]:
    """Each way to play a card, from where its user stands or after `stride` squares."""
    use, me = card.use, outlook.me
    if Teleport in card.kinds and not harmful:
        return
    if Summon in card.kinds and (outlook.actor.summoned or _has_summons(outlook)):
        return
    if card.area or (LeaveZone in card.kinds and aims_at_ground(use)):
        yield from _areas(outlook, card, harmful, most_rounds)
        return
    if use.range is Range.SELF or aims_at_ground(use):
        if prospect := outlook.prospect(card, me, most_rounds):
            aim = Aim() if use.range is Range.SELF else Aim(square=outlook.actor.square)
            yield (
                outlook.worth(card, me, prospect) + (prospect.own and prospect.own * outlook.time_left),
                None,
                aim,
            )
        return
    others = outlook.targets if harmful else outlook.allies
    if card.kinds == {Heal}:
        others = [each for each in others if each.health <= HURT]
    elif not (harmful or card.kinds <= {Heal, Inflict}):
        others = others + outlook.targets
    for other in others:
        if other.gap <= card.reach + stride and (prospect := outlook.prospect(card, other, most_rounds)):
            worth = outlook.worth(card, other, prospect) + prospect.own
            yield worth + _splashed(outlook, card, other) if use.splash else worth, other, None


def _has_summons(outlook: Outlook) -> bool:
    summoned = (x.combatant.summoned for x in outlook.allies if not x.entity.down)
    return any(each and each.by_id == outlook.actor.id for each in summoned)


def _splashed(outlook: Outlook, card: Card, target: Other) -> float:
    declaration = Declaration(outlook.actor.id, card.action.key, Aim((target.combatant.id,)))
    attempt = ActionAttempt(outlook.fight, declaration, card.action)
    ids = {each.id for each, _ in within_splash(attempt)} if attempt.splashes and outlook.board else ()
    near = ((x, outlook.prospect(card, x)) for x in outlook.everyone if x.combatant.id in ids)
    return sum(outlook.worth(card, each, prospect) for each, prospect in near if prospect) / 2


def _areas(outlook: Outlook, card: Card, harmful: bool, most_rounds: float) -> Iterator[Aimed]:
    use, me = card.use, outlook.me
    radii = (each.radius for each in use.outcomes if isinstance(each, LeaveZone))
    area = card.area or Area(Shape.CIRCLE, max(radii))
    from_user = not card.thrown and (
        use.range is Range.SELF or (area.projected and use.range not in AT_A_DISTANCE)
    )
    span = area.length + area.width + (0 if from_user else card.reach)
    if harmful and all(each.gap > span for each in outlook.enemies):
        return
    worths, spared, own = {}, [], 0.0
    for each in outlook.everyone:
        if each is me and from_user and (harmful or area.projected):
            continue
        caught = each.gap <= span and is_caught(use.catches, outlook.actor.side, each.combatant.side)
        if caught and (prospect := outlook.prospect(card, each, most_rounds)):
            worth, own = outlook.worth(card, each, prospect), prospect.own
            if worth < 0 and use.catches is Catches.CHOSEN:
                spared.append(each.combatant.id)
            elif worth:
                worths[each] = worth * OUTRUN if use.fuse and worth > 0 else worth
    wanted = sorted((x for x in worths if worths[x] > 0), key=worths.__getitem__, reverse=True)[
        :MOST_AIMED_AT
    ]
    if card.thrown or not card.area:
        wanted = [each for each in wanted if each.ally or each in outlook.targets]
    if not wanted:
        return
    if outlook.board and me.place:
        best = max(_placings(outlook, card, area, from_user, wanted, worths), key=itemgetter(0), default=None)
        if best:
            yield best[0] + own, None, replace(best[1], spared=tuple(spared))
        return
    # Off the map, what is aimed at range or lies between the two sides can be kept off the user's own.
    named = [each for each in wanted if not (each is me and from_user)][
        : CAUGHT_WITHOUT_MAP if card.area else 1
    ]
    ids = tuple(each.combatant.id for each in named)
    worth = sum(worths[each] for each in named) + (worths.get(me, 0) if from_user else 0)
    yield worth + own, None, Aim(ids[:1], bystanders=ids[1:]) if card.thrown else Aim(ids)


def _placings(
    outlook: Outlook, card: Card, area: Area, from_user: bool, wanted: list[Other], worths: dict[Other, float]
) -> Iterator[tuple[float, Aim]]:
    fight, board, here = outlook.fight, outlook.board, outlook.me.place
    assert board and here
    placed = [(each, each.place, worth) for each, worth in worths.items() if each.place]

    def total(origin: Footprint, direction: Direction | None, height: int) -> float:
        east, south = direction.step if direction and area.projected and not from_user else (0, 0)
        offsets, left, top, found = area.offsets(direction), origin.x - east, origin.y - south, 0.0
        for each, place, worth in placed:
            if area.shape is Shape.CIRCLE:
                inside = origin.gap(place) <= area.length
            else:
                inside = any((x - left, y - top) in offsets for x, y in place.squares)
            if inside:
                level = abs(each.combatant.height - height) <= area.tall // 2
                found += worth if worth < 0 or (level and board.cover(origin, place) is not Cover.FULL) else 0
            elif card.thrown and worth < 0 and origin.gap(place) <= area.length + 2:
                found += worth * STRAY
        return found

    if from_user and area.shape is Shape.CIRCLE:
        yield total(here, None, outlook.actor.height), Aim()
        return
    tried = set()
    for other, place in ((each, each.place) for each in wanted if each.place):
        towards = Direction.towards(place.centre[0] - here.centre[0], place.centre[1] - here.centre[1])
        x, y = here.facing(place)[1]
        if from_user:
            if towards not in tried:
                tried.add(towards)
                yield (
                    total(Footprint(*here.edge(towards)), towards, outlook.actor.height),
                    Aim(direction=towards),
                )
            continue
        # A burst is also tried with its edge on the target, which keeps it off those who stand beside.
        shifted = area.shape is Shape.CIRCLE and not card.thrown
        for east, south in _SHIFTS if shifted else _SHIFTS[:1]:
            origin = Footprint(x + east * area.length, y + south * area.length)
            if here.gap(origin) > card.reach or not board.fits(origin) or origin[:2] in board.blocking:
                continue
            for direction in _DIRECTIONS if area.projected and not card.thrown else (towards,):
                worth = total(
                    origin, direction, 0 if east or south or card.use.fuse else other.combatant.height
                )
                if worth > 0 and sees(fight, outlook.actor, origin):
                    facing = direction if area.shape is not Shape.CIRCLE else None
                    at = (
                        Aim((other.combatant.id,), direction=facing)
                        if card.thrown
                        else Aim((), origin[:2], facing)
                    )
                    yield worth, at


_DIRECTIONS = tuple(Direction)
_SHIFTS = ((0, 0), *(each.step for each in Direction))
