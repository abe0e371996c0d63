"""What each kind of outcome and effect is worth to the creature that gets it, in HP. Harm is negative.

The figures are rough, and need only rank choices. mypy refuses a new kind until it has one here.
"""

from dataclasses import replace
from typing import NamedTuple, assert_never

from tdgs_desktop.rules.characters.conditions import immunity_to
from tdgs_desktop.rules.characters.transformation import transformed
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Duration, Lasts
from tdgs_desktop.rules.forecast.repertoire import MAIN_POOLS, Card, chance_with, repertoire
from tdgs_desktop.rules.model.battle_map import Light, Terrain
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.damage import Amounts
from tdgs_desktop.rules.model.effects import (
    Absorption,
    Armour,
    Blindness,
    Capacity,
    ConditionImmunity,
    CreationPoints,
    DamageBonus,
    Darkvision,
    Entrapment,
    ExtraAction,
    Flight,
    Forbid,
    Forbidden,
    GrantAbility,
    HalveStat,
    Helpless,
    Hindrance,
    Ignore,
    IgnoreTerrain,
    Immunity,
    Impediment,
    InitiativeDice,
    Invisibility,
    LastStand,
    LowLightVision,
    OngoingDamage,
    Regeneration,
    Resistance,
    RollBonus,
    SetStat,
    ShedLight,
    StatBonus,
    TierTrade,
    Vulnerability,
)
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity
from tdgs_desktop.rules.model.entries import Ability, Condition, Ending, Race, Stacking
from tdgs_desktop.rules.model.outcomes import (
    Bestow,
    Cure,
    Damage,
    Force,
    Guard,
    Heal,
    Inflict,
    Negate,
    Summon,
    TakeItem,
    Teleport,
    Transform,
)
from tdgs_desktop.rules.model.parts import Aura, Catches, Effect, LeaveZone, Moment, Outcome, Whenever
from tdgs_desktop.rules.sheet.actions import Action, damage_parts
from tdgs_desktop.rules.sheet.bonuses import is_for
from tdgs_desktop.rules.sheet.defences import damage_result
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.sheet import HP_PER_CON, Sheet, sheet_of, trial_sheet

HORIZON = 4.0  # The rounds that anything is expected to matter for.
POINT = 0.1  # The share by which +1 on a d20 raises what lands, at even odds.
ONE_TYPE = 0.25  # The share of all damage that is taken to be of any one type.
TRIFLE = 0.02
_ROUNDS_UNTIL = {Ending.ATTACKING: 1.0, Ending.ROLLING: 1.0, Ending.DAMAGE: 1.5, Ending.ACTION: 2.0}
_FORBIDDEN_SHARE = {
    Forbidden.EVERYTHING: 1.0, Forbidden.HARMING_SOURCE: 0.4, Forbidden.ALL_BUT_SOURCE: 0.2,
    Forbidden.INTERRUPTS: 0.1, Forbidden.INSTANTS: 0.05, Forbidden.FREE: TRIFLE,
}  # fmt: skip
_TIMES_A_ROUND = {Moment.HITS: 0.5, Moment.IS_HIT: 0.5, Moment.DAMAGED: 0.5}


class Setting(NamedTuple):
    """What the fight adds to a value, beyond the two sheets."""

    ally: bool = True  # The bearer is on the user's side.
    mapped: bool = False
    dark: bool = False
    apart: bool = False  # The bearer would have to move to strike anyone.
    most_rounds: float = HORIZON


class Scorer:
    """Values what one bearer might get from a source with this stat and level."""

    def __init__(
        self,
        campaign: Campaign,
        entity: Entity,
        sheet: Sheet,
        setting: Setting,
        stat: int = 10,
        level: int = 1,
    ) -> None:
        self.campaign, self.entity, self.sheet, self.setting = campaign, entity, sheet, setting
        self.stat, self.level = stat, level
        self.known = repertoire(sheet)
        self.threat, self.exposure = self.known.threat, self.known.exposure
        self._opened: set[Id] = set()  # A condition's trigger may inflict that same condition.

    def outcome(self, outcome: Outcome) -> float:
        match outcome:
            case Damage(amount, kind, by_level):
                return -self.taken({kind: at_level(round(parse_dice(amount).mean), by_level, self.level)})
            case Heal(percent, _, of_damage):
                return percent / 100 * (self.threat if of_damage else self.known.most_hp)
            case Inflict():
                return self._inflicted(outcome) * self._unsaved(outcome.save)
            case Cure(id):
                held = ((x, self.campaign.entry(Condition, x.condition_id)) for x in self.entity.conditions)
                return -sum(self.held(x) for x, each in held if (each.id == id if id else not each.buff))
            case Bestow(id, level, duration):
                return self._ability(id, level) * self._rounds(duration)
            case Force(_, squares):
                return -TRIFLE * self.threat * squares * self.setting.mapped
            case Guard(defence, by_level, percent, per_level):
                share = (
                    POINT * at_level(defence, by_level, self.level) + (percent + per_level * self.level) / 100
                )
                return self.exposure * min(1, share)
            case Negate():
                return self.exposure
            case Summon(id, count, duration):
                pattern = self.campaign.entities.get(id)
                each = repertoire(sheet_of(self.campaign, pattern)) if pattern else None
                return count * (each.threat + each.exposure / 2) * self._rounds(duration) if each else 0
            case Transform():
                return self._transformed(outcome) * self._unsaved(outcome.save)
            case TakeItem(weapon):
                used = (bool(item and item.use) for x, item in self.sheet.gear if x.equipped == weapon)
                return -2 * self.threat * any(used)
            case LeaveZone():
                return self._zone(outcome)
            case Teleport():  # It is a way to move, and is worth the place that it leads to.
                return 0
            case _:
                assert_never(outcome)

    def effect(self, effect: Effect, level: int = 1, strength: int | None = None) -> float:
        """What an effect is worth for each round that it lasts."""
        threat, exposure, setting, main_attack = (
            self.threat,
            self.exposure,
            self.setting,
            self.known.main_attack.use,
        )
        match effect:
            case StatBonus(stat, value, by_level):
                return at_level(value, by_level, level) * self._point_of(stat, effect)
            case RollBonus(value, by_level):
                points = POINT * at_level(value, by_level, level)
                if effect.against or effect.source_only:
                    return points * TRIFLE * (-1 if effect.incoming else 1)
                if effect.incoming:
                    return -points * exposure * _covers_attacks(effect)
                return points * threat * is_for(effect, main_attack.action, None)
            case DamageBonus(amount, by_level):
                mean = at_level(round(parse_dice(amount).mean), by_level, level)
                return mean / 2 * is_for(effect, main_attack.action, None)
            case SetStat(stat, value):
                return (value - self.sheet.apparent(stat).total) * self._point_of(stat) / 2
            case HalveStat(stat):
                return -self.sheet.apparent(stat).total / 2 * self._point_of(stat)
            case Helpless():
                return -exposure / 2
            case Invisibility():
                return 4 * POINT * exposure
            case Blindness():
                return -4 * POINT * threat
            case ShedLight() | LowLightVision() | Darkvision():
                return 3 * POINT * threat * (setting.dark and not self.sheet.effects(Darkvision))
            case Flight():
                return 0 if self.known.flies else exposure * (0.5 if self.known.shot else TRIFLE)
            case Armour(deflection, evasion, pool):
                return exposure * (deflection / 100 + evasion * POINT) + pool / HORIZON
            case Resistance(_, percent) | Absorption(_, percent):
                return exposure * ONE_TYPE * percent / 100
            case Vulnerability(_, percent):
                return -exposure * ONE_TYPE * percent / 100
            case Immunity():
                return exposure * ONE_TYPE
            case GrantAbility(id, granted_level):
                return self._ability(id, granted_level)
            case ExtraAction(pool, count):
                return count * (self.known.main_attack.strength if pool in MAIN_POOLS else POINT * threat)
            case Forbid(what):
                return -threat * self._forbidden(what)
            case Entrapment(hold):
                stopped = hold or self.sheet.effects(Entrapment)
                return -threat * (1 if stopped else max(POINT, self._forbidden(Forbidden.MOVEMENT)))
            case OngoingDamage(amount, kind):
                return -self.taken({kind: amount if strength is None else strength}, ongoing=True)
            case Regeneration(percent):
                return self.known.most_hp * percent / 100 / 2
            case LastStand():
                return threat / HORIZON
            case TierTrade():
                return POINT * threat
            case InitiativeDice(count):
                return TRIFLE * threat * count
            case Impediment():
                return -TRIFLE * threat
            case ConditionImmunity():
                return TRIFLE * threat
            case IgnoreTerrain() | Ignore():  # Slipping past enemies is played when falling back.
                slips = isinstance(effect, Ignore) and effect.what is Hindrance.OPPORTUNITY
                return TRIFLE * threat * (setting.mapped and not slips)
            case Aura(_, catches, effects, outcomes):
                each = sum(self.effect(x, level) for x in effects) + sum(map(self.outcome, outcomes))
                return 2 * each if catches is Catches.ALLIES else -each
            case Whenever(moment, outcomes):
                once = effect.cooldown in (Cooldown.SCENE, Cooldown.DAY)
                often = _TIMES_A_ROUND.get(moment, 1 / HORIZON if moment.has_another else 1)
                return self.triggered(effect) * (1 / HORIZON if once else often)
            case Capacity() | CreationPoints():
                return 0
            case _:
                assert_never(effect)

    def triggered(self, trigger: Whenever) -> float:
        """What one firing is worth to the bearer. Whoever sets it off is taken to be an equal enemy."""
        own = (x.on_self or isinstance(x, Summon) or not trigger.moment.has_another for x in trigger.outcomes)
        return sum(
            self.outcome(x) * (1 if mine else -1) for x, mine in zip(trigger.outcomes, own, strict=True)
        )

    def held(self, active: ActiveCondition) -> float:
        """What the rest of a condition that it has is worth."""
        condition = self.campaign.entry(Condition, active.condition_id)
        each = sum(self.effect(x, 1, active.strength) for x in condition.effects)
        return each * active.stacks * self._rounds(active.duration)

    def taken(self, amounts: Amounts, *, ongoing: bool = False) -> int:
        # Pools and wear are left out: they change from hit to hit, and values are remembered.
        cost = damage_result(self.sheet, None, amounts, ongoing=ongoing)
        return cost.lost - cost.healed

    def _rounds(self, duration: Duration) -> float:
        return min(self.setting.most_rounds, duration.rounds if duration.lasts is Lasts.ROUNDS else HORIZON)

    def _unsaved(self, save: Stat | None) -> float:
        return 1 - chance_with(self.sheet.apparent(save).total - self.stat) if save else 1

    def _inflicted(self, outcome: Inflict) -> float:
        id = outcome.condition_id
        condition = self.campaign.entry(Condition, id)
        has = any(each.condition_id == id for each in self.entity.conditions)
        if id in self._opened or (has and (condition.buff or condition.stacking is not Stacking.YES)):
            return 0
        if immunity_to(self.campaign, self.entity, ActiveCondition("", id), self.sheet) is not None:
            return 0
        rounds = self._rounds(outcome.duration or condition.duration)
        rounds = min((rounds, *(_ROUNDS_UNTIL.get(each, HORIZON) for each in condition.ends_on)))
        if any(isinstance(each, Entrapment) for each in condition.effects):
            stuck = self._unsaved(condition.escape_stat)
            rounds = min(rounds, stuck / (1 - stuck))
        self._opened.add(id)
        each = sum(self.effect(x, 1, outcome.strength) for x in condition.effects)
        self._opened.remove(id)
        if each < 0 and unable_to_act(self.sheet, self.entity):
            each /= HORIZON
        return each * rounds * (outcome.stacks if condition.stacking is Stacking.YES else 1)

    def _ability(self, id: Id, level: int) -> float:
        if id in self.sheet.held or id in self._opened:
            return 0
        ability = self.campaign.entry(Ability, id)
        self._opened.add(id)
        score = sum(self.effect(each, level) for each in ability.effects)
        if use := ability.in_play:
            action = Action(id, ability.name, use, parts=damage_parts(ability.name, use.outcomes, level))
            score += max(POINT * self.threat, Card(self.sheet, action).strength - self.threat)
        self._opened.remove(id)
        return score

    def _zone(self, zone: LeaveZone) -> float:
        spared = (Catches.ENEMIES, Catches.NOT_ALLIES) if self.setting.ally else (Catches.ALLIES,)
        if zone.catches in spared:
            return 0
        each = sum(self.effect(x, self.level) for x in zone.effects)
        # A condition that it gives again and again lasts for several of its rounds.
        each += sum(self.outcome(x) / (1 if isinstance(x, Damage | Heal) else 2) for x in zone.outcomes)
        if zone.terrain not in (None, Terrain.NORMAL):
            each -= self.threat * self._forbidden(Forbidden.MOVEMENT) / 2
        if zone.light and self.setting.mapped:
            each += self.effect(ShedLight() if zone.light is Light.BRIGHT else RollBonus(-2))
        rounds = self._rounds(zone.duration)
        return each * (min(rounds, 2) if each < 0 and self.setting.mapped else rounds)  # One can walk out.

    def _transformed(self, outcome: Transform) -> float:
        entity = self.entity
        if outcome.race_id and outcome.race_id != entity.race_id:
            after = transformed(entity, self.campaign.entry(Race, outcome.race_id), outcome.fit_stats)
        elif not outcome.race_id and (former := entity.former):
            stats = {stat: value - former.shifted.get(stat, 0) for stat, value in entity.stats.items()}
            after = replace(entity, race_id=former.race_id, size=former.size, stats=stats)
        else:
            return 0
        then = repertoire(trial_sheet(self.campaign, after))
        return (then.threat + then.exposure - self.threat - self.exposure) * self.setting.most_rounds

    def _point_of(self, stat: Stat, bonus: StatBonus | None = None) -> float:
        """What +1 to a stat is worth each round."""
        main_attack, universal = self.known.main_attack.use, bonus is None or bonus.universal
        score = TRIFLE * self.exposure
        if stat is main_attack.yours and (
            bonus is None or (not bonus.defending and is_for(bonus, main_attack.action, None))
        ):
            score += 1.5 * POINT * self.threat  # It adds to the damage as well as the roll.
        if stat is Stat.REF and (bonus is None or universal or bonus.defending):
            score += POINT * self.exposure * (_covers_attacks(bonus) if bonus else 1)
        elif stat is Stat.CON and universal:
            score += HP_PER_CON / HORIZON / 2
        elif stat is Stat.MOV:
            score += POINT * self.threat * self._forbidden(Forbidden.MOVEMENT)
        return score

    def _forbidden(self, what: Forbidden) -> float:
        """The share of its threat that a prohibition takes."""
        casts = self.known.main_attack.action.is_spell
        if what in (Forbidden.SPELLS, Forbidden.PHYSICAL):
            return 0.9 if casts == (what is Forbidden.SPELLS) else TRIFLE
        if what in (Forbidden.MOVEMENT, Forbidden.NEARING_SOURCE, Forbidden.STEP):
            stranded = self.setting.apart and what is not Forbidden.STEP
            return 0.6 if stranded else POINT * self.setting.mapped
        return _FORBIDDEN_SHARE[what]


def _covers_attacks(bonus: StatBonus | RollBonus) -> float:
    """The share of the attacks on its bearer that a bonus counts against."""
    melee, ranged = (is_for(bonus, each, None) for each in (BaseAction.MELEE, BaseAction.RANGED))
    return max(POINT, 0.7 * melee + 0.3 * ranged)
