"""An entity's derived numbers, each as a sum. Screen, log and PDF all read them from here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.lazy import cached, lazy
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.stats import MAX_LUCK, POWER_STATS, Size, Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.core.time import Lasts
from tdgs_desktop.rules.core.words import with_count
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import (
    Armour,
    Capacity,
    Entrapment,
    Forbid,
    HalveStat,
    Hindrance,
    Ignore,
    RollBonus,
    SetStat,
    StatBonus,
)
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import AbilityType, CharacterClass, Entry, Item, Race, humanoid_slots
from tdgs_desktop.rules.model.parts import Aura, Whenever
from tdgs_desktop.rules.model.requirements import (
    GmSays,
    HasCondition,
    HasTag,
    IsUnderHp,
    Requirement,
    Subject,
    Wields,
    needs_an_action,
)
from tdgs_desktop.rules.sheet.bonuses import Bonus, BonusLine, bonus_line, capped, is_for
from tdgs_desktop.rules.sheet.holdings import ActiveEffect, holdings, own_base_actions
from tdgs_desktop.rules.sheet.requirements import Test, fact_key, group_holds, grouped, has_tag

T = TypeVar("T")
HP_PER_CON = 5
KEPT_BUILDS = 12  # Undo, and each new fight of a forecast, come back to earlier ones.
_NONE_MET = frozenset[Test]()
_Known = tuple[Entity, "Sheet", list[tuple[object, "Sheet"]]]


def sheet_of(campaign: Campaign, entity: Entity) -> "Sheet":
    """An entity's sheet. It is derived again only when the library, or a field that it reads, has changed."""
    known: _Known | None = campaign.library.memo.get(entity.id)
    if known and known[0] is entity:
        return known[1]
    build = (
        entity.stats, entity.race_id, entity.size, entity.classes, entity.lost_slots,
        entity.learned, entity.possessions, entity.conditions, entity.knocked_out,
        entity.tags, entity.surroundings and entity.surroundings.zones,
    )  # fmt: skip
    builds = known[2] if known else []
    for earlier, sheet in builds:  # noqa: B007
        if earlier == build:
            break
    else:
        sheet = Sheet(campaign, entity)
        builds = [(build, sheet), *builds[: KEPT_BUILDS - 1]]
    if sheet.tests and _asks_at_rest(sheet):
        sheet = _at_rest(campaign, entity, sheet)
    campaign.library.memo[entity.id] = (entity, sheet, builds)
    return sheet


def sheet_by_id(campaign: Campaign, entity_id: Id) -> "Sheet":
    """The sheet of one of a campaign's entities, as it has it."""
    sheet: Sheet | None = campaign.sheets.get(entity_id)
    if sheet is None:
        sheet = campaign.sheets[entity_id] = sheet_of(campaign, campaign.entities.need(entity_id))
    return sheet


def trial_sheet(campaign: Campaign, entity: Entity) -> "Sheet":
    """The sheet of an entity that is only proposed, which must not displace the real one's."""
    return _at_rest(campaign, entity, Sheet(campaign, entity))


def sheet_given(campaign: Campaign, entity: Entity, sheet: "Sheet", holds: Callable[[Test], bool]) -> "Sheet":
    """An entity's sheet as it is where `holds` says which requirements are met."""
    sheet, met = sheet.plain, _NONE_MET
    # A requirement that is met may grant an ability with more of them.
    while more := [test for test in sheet.tests if not (met and test in met) and holds(test)]:
        met, made = met.union(more), sheet.plain.memo
        if met not in made:
            made[met] = Sheet(campaign, entity, met, sheet.plain)
        sheet = made[met]
    return sheet


def _at_rest(campaign: Campaign, entity: Entity, plain: "Sheet") -> "Sheet":
    """Its sheet while no action is being aimed."""
    facts = entity.surroundings.facts if entity.surroundings else {}

    def answer(source_id: Id | None, requirement: Requirement) -> bool | None:
        if needs_an_action(requirement):
            return None
        own = describes(plain, entity, requirement) if requirement.about is Subject.USER else None
        return facts.get(fact_key(campaign, requirement, source_id)) if own is None else own

    return sheet_given(campaign, entity, plain, lambda x: bool(group_holds(x[0], partial(answer, x[1]))))


@cached
def _asks_at_rest(sheet: "Sheet") -> bool:
    return not all(needs_an_action(each) for group, _ in sheet.tests for each in group)


@cached
def asked_of_a_fight(sheet: "Sheet") -> list[tuple[Requirement, Id | None]]:
    """Its requirements that neither an action nor `describes` answers, each with its effect's source."""
    return [
        (each, source_id)
        for group, source_id in sheet.tests
        for each in group
        if not needs_an_action(each)
        and not (each.about is Subject.USER and isinstance(each, HasTag | HasCondition | Wields | IsUnderHp))
    ]


def describes(sheet: "Sheet", entity: Entity, requirement: Requirement) -> bool | None:
    """Whether a requirement is true of this entity, or None if the entity alone does not say."""
    match requirement:
        case HasTag(tag):
            return _is_tagged(sheet.plain, tag)
        case HasCondition(id):
            return any(each.condition_id == id for each in entity.conditions)
        case Wields(tag):
            return _wields(sheet.plain, tag)
        case IsUnderHp(percent):
            return entity.hp * 100 < percent * sheet.plain.max_hp.total
    return None


@cached
def _is_tagged(sheet: "Sheet", tag: str) -> bool:
    return has_tag(sheet.tags, tag)


@cached
def _wields(sheet: "Sheet", tag: str) -> bool:
    return any(has_tag(item.all_tags, tag) for each, item in sheet.gear if item and each.equipped)


class _EffectsByKind(Protocol):
    def __call__(self, kind: type[T], /) -> list[ActiveEffect[T]]: ...


class Sheet:
    """An entity's derived numbers. It does not keep the entity, whose HP and cooldowns change under it."""

    def __init__(
        self, campaign: Campaign, entity: Entity, met: Collection[Test] = (), plain: "Sheet | None" = None
    ) -> None:
        self.plain = plain or self  # The same entity's, with no requirement met.
        self.held, every_effect = holdings(campaign, entity, met)
        self.base_actions = own_base_actions(campaign)
        self.race = campaign.entry(Race, entity.race_id) if entity.race_id else None
        self.size = entity.size or (self.race.size if self.race else Size.MEDIUM)
        self.width = self.size.squares
        self.whole_slots = self.race.slots if self.race else humanoid_slots()
        self.slots = {
            slot: max(0, n - entity.lost_slots.get(slot, 0)) for slot, n in self.whole_slots.items()
        }
        self.classes = [(campaign.entry(CharacterClass, c.class_id), c.level) for c in entity.classes]
        self.gear = [
            (each, each.as_known(campaign.entry(Item, each.item_id)) if each.item_id else None)
            for each in entity.possessions
        ]
        self.memo: dict[object, Any] = {}  # For what other modules derive from this sheet.
        self._stats = entity.stats
        self._sums: dict[object, Sum] = {}
        self._listed: dict[type, list[ActiveEffect[Any]]] = {}
        active: defaultdict[type, list[ActiveEffect[Any]]] = defaultdict(list)
        self.effects: _EffectsByKind = active.__getitem__  # Those of one kind that count.
        self.tests: list[Test] = []
        for standing in every_effect:
            self._listed.setdefault(type(standing.effect), []).append(standing)
            if not standing.why_not:
                active[type(standing.effect)].append(standing)
            if standing.effect.only_when and not isinstance(standing.effect, Aura | Whenever):
                self.tests += ((group, standing.source_id) for group in grouped(standing.effect.only_when))
        durations = [each.duration for each in entity.conditions] + [each.duration for each in entity.learned]
        self.counts_rounds = any(each and each.lasts is Lasts.ROUNDS for each in durations)
        tagged: list[Entry | Entity] = [
            entity,
            *(campaign.library[x.condition_id] for x in entity.conditions),
        ]
        tagged += (each.ability for each in self.held.values() if each.ability.type is AbilityType.TRAIT)
        self.tags = [tag for each in (*tagged, self.race) if each for tag in each.tags]

    @property
    def title(self) -> str:
        """Its race and classes: `Human Fighter 10 / Thief 2`."""
        classes = " / ".join(f"{each.name} {level}" for each, level in self.classes)
        return f"{self.race.name if self.race else ''} {classes}".strip()

    @lazy
    def hindered(self) -> bool:
        """Whether anything may forbid it an action or a move."""
        return bool(self.effects(Forbid)) or bool(self.effects(Entrapment)) or self.encumbered

    @lazy
    def is_conditional(self) -> bool:
        """Whether it has a requirement that the program can answer, and not only the GM."""
        return not all(isinstance(each, GmSays) for group, _ in self.plain.tests for each in group)

    @lazy
    def asks_about_hp(self) -> bool:
        tests = (*self.plain.tests, *self.tests)
        return any(isinstance(each, IsUnderHp) for group, _ in tests for each in group)

    def listed(self, kind: type[T]) -> list[ActiveEffect[T]]:
        """`effects`, with those whose requirements are not met, which a sum shows struck out."""
        return self._listed.get(kind, [])

    def ignores(self, hindrance: Hindrance) -> str:
        """The name of what lets it ignore this, or the empty string."""
        return next((each.source for each in self.effects(Ignore) if each.effect.what is hindrance), "")

    def base(self, stat: Stat) -> Sum:
        """A base stat: as made or bought, with class bonuses."""
        return Sum(stat, (Line("Base", self._stats[stat] + sum(x.value for x in self.class_bonuses(stat))),))

    def class_bonuses(self, stat: Stat) -> list[Line]:
        """The part of a base stat that each class gave."""
        return [
            Line(f"{each.name} {level}", bonus)
            for each, level in self.classes
            if (bonus := sum(gain.stats.get(stat, 0) for gain in each.table if gain.level <= level))
        ]

    def apparent(self, stat: Stat) -> Sum:
        return self._sums.get((stat, None, None, None, False)) or self.effective(stat, None)

    def effective(
        self,
        stat: Stat,
        action: BaseAction | None,
        band: Band | None = None,
        *,
        defending: bool = False,
        own: Id | None = None,
    ) -> Sum:
        """The stat for taking `action`, or for defending against it. `own` is a campaign's base action."""
        key = (stat, action, own, band, defending)
        if key not in self._sums:
            total = self.base(stat).plus(
                *capped(self.held, self._bonuses(stat, action, own, band, defending))
            )
            for halved in self.effects(HalveStat):
                if halved.effect.stat is stat:
                    total = total.made(total.total // 2, f"{halved.source} (halved)")
            for fixed in self.effects(SetStat):
                if fixed.effect.stat is stat:
                    total = total.made(fixed.effect.value, f"{fixed.source} (set to {fixed.effect.value})")
            if stat is Stat.LUK:
                total = total.made(max(-MAX_LUCK, min(MAX_LUCK, total.total)), "Luck’s limit")
            self._sums[key] = total if stat is Stat.LUK else total.made(max(0, total.total), "Never below 0")
        return self._sums[key]

    def for_action(self, action: BaseAction) -> Sum:
        return self.effective(action.pairing.yours, action)

    def roll_bonuses(
        self, action: BaseAction | None, resisting: Id | None = None, *, own: Id | None = None
    ) -> tuple[Line, ...]:
        lines = (
            bonus_line(each)
            for each in self.listed(RollBonus)
            if not each.effect.incoming
            and is_for(each.effect, action, own)
            and each.effect.against in (None, resisting)
        )
        return tuple(capped(self.held, lines))

    def resisting_bonuses(self, condition_ids: Collection[Id]) -> tuple[Line, ...]:
        """What it adds to its defence against an action that would give it one of these conditions."""
        lines = (bonus_line(each) for each in self.listed(RollBonus) if each.effect.against in condition_ids)
        return tuple(capped(self.held, lines))

    def idle_roll_bonuses(
        self, campaign: Campaign, action: BaseAction | None, own: Id | None = None
    ) -> tuple[Line, ...]:
        """The bonuses that `roll_bonuses` leaves out, each with the reason."""
        lines = []
        for each in self.listed(RollBonus):
            bonus = each.effect
            if bonus.incoming:
                lines.append(bonus_line(each, "it goes to those who roll against you"))
            elif not is_for(bonus, action, own):
                lines.append(bonus_line(each, f"only for {self.actions_named(bonus)}"))
            elif bonus.against:
                lines.append(bonus_line(each, f"only when resisting {campaign.library[bonus.against].name}"))
        return tuple(line for _, line in lines)

    def idle_stat_bonuses(self, action: BaseAction | None, own: Id | None = None) -> list[Line]:
        """The lines of a stat's sum that cannot count for this action, at any range or on any target."""
        return [
            bonus_line(each, f"only {self._limits_of(bonus)}")[1]
            for each in self.listed(StatBonus)
            if not (bonus := each.effect).universal
            and (bonus.defending or not ((action or own) and is_for(bonus, action, own)))
        ]

    def incoming_bonuses(
        self, action: BaseAction | None, roller_id: Id, own: Id | None = None
    ) -> tuple[Line, ...]:
        """What it adds to the roll of one who acts against it."""
        lines = (
            bonus_line(each, "", "Target is " if each.condition else "Target’s ")
            for each in self.listed(RollBonus)
            if each.effect.incoming
            and is_for(each.effect, action, own)
            and (not each.effect.source_only or each.source_id == roller_id)
        )
        return tuple(capped(self.held, lines))

    def actions_named(self, bonus: Bonus) -> str:
        own = (self.base_actions[id].ability.name for id in bonus.own_actions if id in self.base_actions)
        return ", ".join((*bonus.actions, *own))

    @lazy
    def luck(self) -> int:
        return self.apparent(Stat.LUK).total

    @lazy
    def max_hp(self) -> Sum:
        lines = self.apparent(Stat.CON).lines
        return Sum(
            "Maximum HP",
            tuple(Line(f"{x.source}: CON {x.value} × 5", x.value * HP_PER_CON, x.why_not) for x in lines),
        )

    @lazy
    def knockout(self) -> Sum:
        hp = self.max_hp.total
        return Sum("Knockout", (Line(f"5% of {hp} HP, rounded down", hp // 20),))

    @property
    def base_tier(self) -> Sum:
        return _tier("Base power tier", [self.base(stat) for stat in POWER_STATS])

    @lazy
    def apparent_tier(self) -> Sum:
        return _tier("Apparent power tier", [self.apparent(stat) for stat in POWER_STATS])

    @lazy
    def capacity(self) -> Sum:
        strength = self.apparent(Stat.STR).total
        own = Line(f"STR {strength} × 10 × {self.size.carrying}", int(strength * 10 * self.size.carrying))
        return Sum("Capacity", (own, *(Line(x.source, x.effect.weight) for x in self.effects(Capacity))))

    @lazy
    def load(self) -> float:
        return round(sum((item or each).weight * each.quantity for each, item in self.gear), 3)

    @property
    def load_working(self) -> tuple[str, ...]:
        """A line for each thing carried. Weights have fractions, which a `Sum` does not."""
        return tuple(
            f"{with_count((item or each).name, each.quantity)}: {weight:g}"
            for each, item in self.gear
            if (weight := round((item or each).weight * each.quantity, 3))
        )

    @lazy
    def encumbered(self) -> bool:
        return self.load > self.capacity.total

    def _bonuses(
        self, stat: Stat, action: BaseAction | None, own: Id | None, band: Band | None, defending: bool
    ) -> Iterator[BonusLine]:
        for each in self.listed(StatBonus):
            bonus = each.effect
            if bonus.stat is stat:
                applies = bonus.universal or (
                    bonus.defending == defending
                    and (defending or action or own)
                    and is_for(bonus, action, own)
                    and bonus.band in (None, band)
                )
                yield bonus_line(each, "" if applies else f"only {self._limits_of(bonus)}")
        for armour in self.listed(Armour) if stat is Stat.REF else ():
            if armour.effect.evasion:
                why_not = armour.why_not if defending else "only when defending"
                yield armour.key, Line(f"{armour.source} (evasion)", armour.effect.evasion, why_not)

    def _limits_of(self, bonus: StatBonus) -> str:
        """When a bonus counts: `for Ranged Attack at Far range`."""
        actions = self.actions_named(bonus)
        if bonus.defending:
            scope = f"against {actions}" if actions else "when defending"
        else:
            scope = f"for {actions}" if actions else ""
        return f"{scope} at {bonus.band} range".strip() if bonus.band else scope


def _tier(label: str, stats: list[Sum]) -> Sum:
    total = sum(stat.total for stat in stats)
    working = " + ".join(str(stat.total) for stat in stats)
    return Sum(label, (Line(f"({working}) ÷ 8, rounded down", total // 8),))


def unlocked_tier(sheet: Sheet) -> int:
    gains = (gain for each, level in sheet.classes for gain in each.table if gain.level <= level)
    return max((gain.unlocks_tier or 1 for gain in gains), default=1)
