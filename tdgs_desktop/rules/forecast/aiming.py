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
from tdgs_desktop.rules.forecast.assessment import HURT, Assessment, Participant
from tdgs_desktop.rules.forecast.repertoire import Card
from tdgs_desktop.rules.grid.areas import Area, Shape
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.outcomes import Heal, Inflict, Summon, Teleport
from tdgs_desktop.rules.model.parts import Catches, LeaveZone
from tdgs_desktop.rules.model.use import Range

CAUGHT_WITHOUT_MAP = 2  # Besides the user.
OUTRUN = 0.6  # What is left of a bomb's score, as its targets have time to walk away.
STRAY = 0.25  # The chance that a throw lands on one who stands just outside its area.
MOST_AIMED_AT = 6

# Its score, who must be in reach, and any aim but at that one.
Aimed = tuple[float, Participant | None, Aim | None]


def aims(
    assessment: Assessment, card: Card, harmful: bool, free_squares: int, most_rounds: float
) -> Iterator[Aimed]:
    """Each way to play a card, from where its user stands or after moving `free_squares`."""
    use, me = card.use, assessment.me
    if Teleport in card.kinds and not harmful:
        return
    if Summon in card.kinds and (assessment.actor.summoned or _has_summons(assessment)):
        return
    if card.area or (LeaveZone in card.kinds and aims_at_ground(use)):
        yield from _areas(assessment, card, harmful, most_rounds)
        return
    if use.range is Range.SELF or aims_at_ground(use):
        if estimate := assessment.estimate(card, me, most_rounds):
            aim = Aim() if use.range is Range.SELF else Aim(square=assessment.actor.square)
            yield (
                assessment.score(card, me, estimate) + (estimate.own and estimate.own * assessment.time_left),
                None,
                aim,
            )
        return
    others = assessment.targets if harmful else assessment.allies
    if card.kinds == {Heal}:
        others = [each for each in others if each.health <= HURT]
    elif not (harmful or card.kinds <= {Heal, Inflict}):
        others = others + assessment.targets
    for other in others:
        if other.gap <= card.reach + free_squares and (
            estimate := assessment.estimate(card, other, most_rounds)
        ):
            score = assessment.score(card, other, estimate) + estimate.own
            yield score + _splashed(assessment, card, other) if use.splash else score, other, None


def _has_summons(assessment: Assessment) -> bool:
    summoned = (x.combatant.summoned for x in assessment.allies if not x.entity.down)
    return any(each and each.by_id == assessment.actor.id for each in summoned)


def _splashed(assessment: Assessment, card: Card, target: Participant) -> float:
    declaration = Declaration(assessment.actor.id, card.action.key, Aim((target.combatant.id,)))
    attempt = ActionAttempt(assessment.fight, declaration, card.action)
    ids = {each.id for each, _ in within_splash(attempt)} if attempt.splashes and assessment.board else ()
    near = ((x, assessment.estimate(card, x)) for x in assessment.everyone if x.combatant.id in ids)
    return sum(assessment.score(card, each, estimate) for each, estimate in near if estimate) / 2


def _areas(assessment: Assessment, card: Card, harmful: bool, most_rounds: float) -> Iterator[Aimed]:
    use, me = card.use, assessment.me
    radii = (each.radius for each in use.outcomes if isinstance(each, LeaveZone))
    area = card.area or Area(Shape.CIRCLE, max(radii))
    from_user = not card.thrown and (
        use.range is Range.SELF or (area.projected and use.range not in AT_A_DISTANCE)
    )
    span = area.length + area.width + (0 if from_user else card.reach)
    if harmful and all(each.gap > span for each in assessment.enemies):
        return
    scores, spared, own = {}, [], 0.0
    for each in assessment.everyone:
        if each is me and from_user and (harmful or area.projected):
            continue
        caught = each.gap <= span and is_caught(use.catches, assessment.actor.side, each.combatant.side)
        if caught and (estimate := assessment.estimate(card, each, most_rounds)):
            score, own = assessment.score(card, each, estimate), estimate.own
            if score < 0 and use.catches is Catches.CHOSEN:
                spared.append(each.combatant.id)
            elif score:
                scores[each] = score * OUTRUN if use.fuse and score > 0 else score
    wanted = sorted((x for x in scores if scores[x] > 0), key=scores.__getitem__, reverse=True)[
        :MOST_AIMED_AT
    ]
    if card.thrown or not card.area:
        wanted = [each for each in wanted if each.ally or each in assessment.targets]
    if not wanted:
        return
    if assessment.board and me.place:
        best = max(
            _placements(assessment, card, area, from_user, wanted, scores), key=itemgetter(0), default=None
        )
        if best:
            yield best[0] + own, None, replace(best[1], spared=tuple(spared))
        return
    # Off the map, what is aimed at range or lies between the two sides can be kept off the user's own.
    named = [each for each in wanted if not (each is me and from_user)][
        : CAUGHT_WITHOUT_MAP if card.area else 1
    ]
    ids = tuple(each.combatant.id for each in named)
    score = sum(scores[each] for each in named) + (scores.get(me, 0) if from_user else 0)
    yield score + own, None, Aim(ids[:1], bystanders=ids[1:]) if card.thrown else Aim(ids)


def _placements(
    assessment: Assessment,
    card: Card,
    area: Area,
    from_user: bool,
    wanted: list[Participant],
    scores: dict[Participant, float],
) -> Iterator[tuple[float, Aim]]:
    fight, board, here = assessment.fight, assessment.board, assessment.me.place
    assert board and here
    placed = [(each, each.place, score) for each, score in scores.items() if each.place]

    def total(origin: Footprint, direction: Direction | None, height: int) -> float:
        east, south = direction.step if direction and area.projected and not from_user else (0, 0)
        offsets, left, top, found = area.offsets(direction), origin.x - east, origin.y - south, 0.0
        for each, place, score in placed:
            if area.shape is Shape.CIRCLE:
                inside = origin.gap(place) <= area.length
            else:
                inside = any((x - left, y - top) in offsets for x, y in place.squares)
            if inside:
                level = abs(each.combatant.height - height) <= area.tall // 2
                found += score if score < 0 or (level and board.cover(origin, place) is not Cover.FULL) else 0
            elif card.thrown and score < 0 and origin.gap(place) <= area.length + 2:
                found += score * STRAY
        return found

    if from_user and area.shape is Shape.CIRCLE:
        yield total(here, None, assessment.actor.height), Aim()
        return
    tried = set()
    for other, place in ((each, each.place) for each in wanted if each.place):
        towards = Direction.towards(place.centre[0] - here.centre[0], place.centre[1] - here.centre[1])
        x, y = here.facing(place)[1]
        if from_user:
            if towards not in tried:
                tried.add(towards)
                yield (
                    total(Footprint(*here.edge(towards)), towards, assessment.actor.height),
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
                score = total(
                    origin, direction, 0 if east or south or card.use.fuse else other.combatant.height
                )
                if score > 0 and sees(fight, assessment.actor, origin):
                    facing = direction if area.shape is not Shape.CIRCLE else None
                    at = (
                        Aim((other.combatant.id,), direction=facing)
                        if card.thrown
                        else Aim((), origin[:2], facing)
                    )
                    yield score, at


_DIRECTIONS = tuple(Direction)
_SHIFTS = ((0, 0), *(each.step for each in Direction))
