"""A declared action worked out up to the dice. The odds shown and the roll made both come from here."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.position import AT_A_DISTANCE, Position, ignored_by, position
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.battlefield.terrain import is_free
from tdgs_desktop.rules.battlefield.zones import is_caught
from tdgs_desktop.rules.characters.checks import difficulty_sum, gm_modifier
from tdgs_desktop.rules.core.lazy import cached, lazy
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.squares import Band, Direction, Footprint, Square, distance
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.grid.areas import Shape
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Declaration, Flanking, RaisedDefence
from tdgs_desktop.rules.model.effects import Helpless, Hindrance
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.markers import Bomb
from tdgs_desktop.rules.model.outcomes import Inflict, Summon, Teleport
from tdgs_desktop.rules.model.parts import Catches, LeaveZone
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.requirements import Subject
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, harms, hit_bonus, payload_of
from tdgs_desktop.rules.sheet.requirements import Alternatives, asks_about, unmet_text
from tdgs_desktop.rules.sheet.sheet import Sheet


class TargetRoll(Frozen):
    """The action against one creature, or against a square or a difficulty when `target` is None."""

    target: Combatant | None
    position: Position
    check: Check | None  # None: it simply works.
    payload: Payload
    guard: int = 0  # Percent off the damage, from a defence.


class ActionAttempt:
    """A declared action, worked out up to the dice."""

    def __init__(
        self, fight: Fight, declaration: Declaration, action: Action, bomb: Bomb | None = None
    ) -> None:
        """`bomb` is one that already lies on the map, and is being thrown on."""
        self.fight, self.declaration, self.action, self.bomb = fight, declaration, action, bomb
        use = self.use = action.use
        self.aim, self.area = declaration.aim, action.area
        actor = self.actor = fight.combatant(declaration.actor_id)
        self.entity, self.sheet, self.here = fight.entity(actor), fight.sheet(actor), fight.footprint(actor)
        self.asked: dict[str, bool] = {}  # What it needed to know of the GM, by the words of each tick box.
        self.listed = list(map(fight.combatant, dict.fromkeys(self.aim.targets)))
        self.target = self.listed[0] if self.listed else None
        self.thrown = bool(use.scatter or use.fuse)  # It lands somewhere, hit or miss.
        self.splashes = bool(use.splash and use.rolled and not self.area and not use.fuse)
        self.harmful = action.is_attack or harms(fight.campaign, action)
        self.teleports = Teleport in action.kinds
        self.leaves_something = LeaveZone in action.kinds or Summon in action.kinds

    @lazy
    def aimed_at(self) -> Footprint | None:
        """The target's footprint or the square chosen; None off the map."""
        if self.here is None:
            return None
        if self.target:
            return self.fight.footprint(self.target)
        return Footprint(*self.aim.square) if self.aim.square else None

    @property
    def revives(self) -> bool:
        return self.action.revives

    @property
    def aims_at_ground(self) -> bool:
        return self.leaves_something and aims_at_ground(self.use)

    @property
    def from_user(self) -> bool:
        """Whether its area starts at the user, and is not placed at range."""
        if self.area is None or self.thrown:
            return False
        return self.use.range is Range.SELF or (self.area.projected and self.use.range not in AT_A_DISTANCE)

    @lazy
    def direction(self) -> Direction | None:
        """The direction chosen, or else that from the user towards what it aims at."""
        there = Footprint(*self.aim.square) if self.aim.square and not self.thrown else self.aimed_at
        if self.aim.direction or not (self.here and there):
            return self.aim.direction
        return Direction.towards(there.centre[0] - self.here.centre[0], there.centre[1] - self.here.centre[1])

    @lazy
    def placed_area(self) -> PlacedArea | None:
        """Where its area lies. None if it has none or is thrown, or if the GM lists who is caught."""
        area, here, square = self.area, self.here, self.aim.square
        if area is None or here is None or self.thrown:
            return None
        if square is None and self.listed:
            if len(self.listed) > 1 or self.aimed_at is None:
                return None
            square = here.facing(self.aimed_at)[1]
        if not self.from_user:
            return PlacedArea.at(self.use.area, square, self.direction, self.fight) if square else None
        if area.shape is Shape.CIRCLE:
            return PlacedArea(area, here, height=self.actor.height)
        direction = self.direction or area.direction
        if direction is None:
            return (
                None
                if area.projected
                else PlacedArea(area, Footprint(here.x, here.y), None, self.actor.height)
            )
        return PlacedArea(area, Footprint(*here.edge(direction, square)), direction, self.actor.height)

    @lazy
    def destination(self) -> Square | None:
        """Where a teleport arrives: the square aimed at, or the nearest free one beside the target."""
        board, here, there = self.fight.board, self.here, self.aimed_at
        if not (self.teleports and board and here and there):
            return None
        squares = [(there.x, there.y)]
        if self.target and self.harmful:
            beside = Footprint(there.x - here.size, there.y - here.size, there.size + here.size + 1).squares
            squares = sorted(beside, key=lambda square: distance(square, (here.x, here.y)))
        for square in squares:
            spot = Footprint(*square, here.size)
            roomy = board.fits(spot) and board.roomy(spot) and board.clear(spot.centre, there.centre)
            if roomy and is_free(self.fight, self.actor, square):
                return square
        return None

    @lazy
    def where(self) -> Position:
        """The position towards the point aimed at, whoever stands there."""
        if self.from_user:
            return Position(self.aim.band if self.placed_area is None else None)
        there = self.placed_area.origin if self.placed_area else self.aimed_at
        return position(self.fight, self.actor, self.use, replace(self.aim, cover=Cover.NONE), there)

    @lazy
    def payload(self) -> Payload:
        """What it delivers to its first target."""
        if self.target_rolls:
            return self.target_rolls[0].payload
        situation = self.situation(None)
        return situation.judged(self._payload(situation.sheet, self.where.band))

    @property
    def payload_for_all(self) -> Payload:
        """Its payload with the outcomes that hold for any of its targets, for those that happen only once."""
        payloads = [each.payload for each in self.target_rolls] or [self.payload]
        held = (x for x in self.use.outcomes if any(x in each.use.outcomes for each in payloads))
        return replace(self.payload, use=replace(self.use, outcomes=tuple(held)))

    @property
    def bomb_payload(self) -> Payload:
        """What a bomb keeps, to be judged for each one whom it catches."""
        band = self.target_rolls[0].position.band
        return self._payload(self.situation(None).sheet, band)

    def situation(self, target: Combatant | None) -> Situation:
        target_id = target.entity_id if target else None
        flanked_id = None if self.aim.flanking is Flanking.NONE else target_id
        return Situation(
            self.fight,
            self.entity.id,
            target_id,
            self.action.tags,
            self.aim.ticked,
            flanked_id,
            asked=self.asked,
        )

    @lazy
    def target_rolls(self) -> list[TargetRoll]:
        """The roll against each target. An area that catches nobody has none."""
        # The refusals, the reactions and the dice ask in turn, with only bookkeeping between them.
        key, fight = (self.action, self.declaration), self.fight
        if self.bomb is None and (known := fight.lineup.get(key)):
            self.asked |= known[1]
            return [TargetRoll(id and fight.combatant(id), *figures) for id, figures in known[0]]
        rolls = self._target_rolls()
        if self.bomb is None:
            kept = [(x.target and x.target.id, (x.position, x.check, x.payload, x.guard)) for x in rolls]
            fight.keep(key, (kept, self.asked.copy()))
        return rolls

    def _target_rolls(self) -> list[TargetRoll]:
        if self.thrown or self.splashes or self.aim.against_difficulty:
            return [self.target_roll(self.target)]
        if self.area:
            return [self.roll_in_area(combatant, cover) for combatant, cover in self._caught()]
        if self.teleports and not self.harmful:
            return [self.target_roll(None if self.use.rolled else self.actor, self.where)]
        if not self.listed and self.use.range is Range.SELF:
            return [self.target_roll(None if self.use.rolled else self.actor, Position())]
        return [self.target_roll(each) for each in self.listed] or [self.target_roll(None)]

    @lazy
    def problems(self) -> list[str]:
        """What is wrong with the aim."""
        found = [problem for target_roll in self.target_rolls for problem in target_roll.position.problems]
        if self.area and not self.thrown:
            found += self.where.problems
        elif not self.teleports or self.harmful:
            for each in self.listed:
                if self.fight.entity(each).dead and not self.revives:
                    found.append(f"{self.fight.name(each)} is dead.")
            if (
                self.actor.id in self.aim.targets
                and self.harmful
                and not (self.thrown or self.aims_at_ground)
            ):
                found.append(f"{self.entity.name} would be its own target.")
        if self.teleports and self.aimed_at and self.destination is None:
            found.append("There is no room to arrive there.")
        if self.use.only_when and self.action.timing is not Timing.INTERRUPT:
            found += (refusal_for(self.fight, self.action, group) for group in self._unmet())
        if lacking := self._lacking():
            found.insert(0, lacking)
        return found and list(dict.fromkeys(found))

    def _unmet(self) -> list[Alternatives]:
        """The use's requirements that fail. What an area asks of its targets only decides whom it catches."""
        if self.area:
            unmet = self.situation(None).unmet(self.use.only_when)
            return [group for group in unmet if not asks_about(group, Subject.TARGET)]
        situations = (self.situation(each.target) for each in self.target_rolls)
        return [group for each in situations for group in each.unmet(self.use.only_when)]

    def catches(self, combatant: Combatant) -> bool:
        """Whether an area affects this one, under its smart targeting."""
        if combatant.id == self.actor.id and self.from_user and self.harmful:
            return False
        if self.use.only_when:
            unmet = self.situation(combatant).unmet(self.use.only_when)
            if any(asks_about(group, Subject.TARGET) for group in unmet):
                return False
        if self.use.catches is Catches.CHOSEN:
            return combatant.id not in self.aim.spared
        return is_caught(self.use.catches, self.actor.side, combatant.side)

    def roll_in_area(self, target: Combatant, cover: Cover) -> TargetRoll:
        return self.target_roll(target, Position(self.where.band, self.where.lines, cover))

    def target_roll(self, target: Combatant | None, where: Position | None = None) -> TargetRoll:
        if where is None and target and target.id == self.actor.id:
            where = Position(Band.ADJACENT)
        elif where is None:
            there = self.fight.footprint(target) if target else self.aimed_at
            where = position(self.fight, self.actor, self.use, self.aim, there, target)
        aim, sheet, defender = self.aim, self.sheet, self.fight.sheet(target) if target else None
        if sheet.tests or (defender and defender.tests):
            situation = self.situation(target)
            sheet, defender = situation.sheet, situation.defender(target.entity_id) if target else None
        guards = self.declaration.guards
        guards = guards and tuple(each for each in guards if target and each.target_id == target.id)
        check = None
        if self.use.rolled:
            figures = (guards, aim.modifier, aim.difficulty)
            check = _check(self.action, sheet, self.entity.id, defender, where, *figures)
        guard = min(100, sum(each.percent for each in guards)) if guards else 0
        payload = self._payload(sheet, where.band)
        payload = self.situation(target).judged(payload) if payload.is_conditional else payload
        return TargetRoll(target, where, check, payload, guard)

    def _payload(self, sheet: Sheet, band: Band | None) -> Payload:
        if self.bomb:
            return self.bomb.payload
        payload = payload_of(sheet, self.action, self.entity.id, band)
        kept_by, ticked = self.declaration.concentration_id, self.aim.ticked
        return replace(payload, concentration_id=kept_by, ticked=ticked) if kept_by or ticked else payload

    def _caught(self) -> list[tuple[Combatant, Cover]]:
        if self.placed_area:
            found = self.placed_area.inside(self.fight, dead_too=self.revives)
        else:
            listed = [each for each in self.listed if self.revives or not self.fight.entity(each).dead]
            found = [(each, self.aim.cover) for each in listed]
            if self.from_user and self.area and not self.area.projected and self.actor not in listed:
                found.append((self.actor, Cover.NONE))
        return [(each, cover) for each, cover in found if cover is not Cover.FULL and self.catches(each)]

    def _lacking(self) -> str:
        if (
            self.leaves_something
            and not self.thrown
            and self.here is None
            and (self.area or self.aims_at_ground)
        ):
            return ""
        if self.aims_at_ground and not self.area and self.use.range is not Range.SELF:
            return "" if self.aimed_at else "Choose where it goes."
        if self.area and not self.thrown:
            if self.placed_area or self.target_rolls:
                return ""
            if unmet := self.target and self.situation(self.target).unmet(self.use.only_when):
                return refusal_for(self.fight, self.action, unmet[0])
            return "Choose where the area goes." if self.here and not self.listed else "Choose who is caught."
        if self.teleports and not self.harmful:
            return "Choose where to arrive." if self.here and not self.aimed_at else ""
        if self.listed or self.aim.against_difficulty or (self.use.range is Range.SELF and not self.thrown):
            return ""
        if self.thrown or self.splashes:
            return "" if self.aimed_at or (self.aim.bystanders and self.area) else "Choose a target."
        return "Choose a target." if self.use.outcomes or (self.use.rolled and self.use.theirs) else ""


def aims_at_ground(use: Use) -> bool:
    """Whether it needs a square and no creature, as all that it does there is to leave a zone or summon."""
    others = [each for each in use.outcomes if not isinstance(each, LeaveZone | Summon)]
    return len(others) < len(use.outcomes) and all(each.on_self for each in others)


def refusal_for(fight: Fight, action: Action, group: Alternatives) -> str:
    return f"{action.name} works {unmet_text(fight.campaign, [group])}."


def with_cover(theirs: Sum, stat: Stat, cover: Cover, why_not: str = "") -> Sum:
    """The defending stat with cover added. Full cover, if the GM allows the roll, counts as half."""
    bonus = Cover.HALF.bonus if cover is Cover.FULL else cover.bonus
    if not bonus:
        return theirs
    return theirs.plus(Line(f"{cover} cover", bonus, why_not if stat is Stat.REF else "only counts for REF"))


@cached  # The same roll is asked for by the odds, the refusals, the reactions and the dice in turn.
def _check(
    action: Action, sheet: Sheet, user_id: Id, defender: Sheet | None, where: Position,
    guards: tuple[RaisedDefence, ...], modifier: int, difficulty: int,
) -> Check:  # fmt: skip
    use, stat = action.use, action.use.theirs
    modifiers = hit_bonus(sheet, action).plus(*where.lines, *gm_modifier(modifier))
    theirs, helpless = difficulty_sum(difficulty), False
    if defender and stat:
        theirs = defender.effective(stat, use.action, where.band, defending=True, own=action.own)
        theirs = theirs.plus(*(Line(each.source, each.defence) for each in guards if each.defence))
        if not action.parts:  # A save has a roll of its own, and a wound is not resisted.
            unsaved = [
                x.condition_id for x in use.outcomes if isinstance(x, Inflict) and not (x.save or x.on_self)
            ]
            theirs = theirs.plus(*defender.resisting_bonuses(unsaved))
        theirs = with_cover(theirs, stat, where.cover, ignored_by(sheet, Hindrance.COVER))
        modifiers = modifiers.plus(*defender.incoming_bonuses(use.action, user_id, action.own))
        helpless = stat is Stat.REF and bool(defender.effects(Helpless))
    return Check(acting_stat(sheet, action, where.band), theirs, modifiers, sheet.luck, helpless)
