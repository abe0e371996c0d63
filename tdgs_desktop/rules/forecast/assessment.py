"""A fight as one combatant sees it while choosing, and what a card would be worth against each creature."""

from math import ceil
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.perception import is_hidden_from
from tdgs_desktop.rules.battlefield.position import UNSEEN_PENALTY, threat_range
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.core.lazy import lazy
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import THRESHOLD
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.forecast.repertoire import AVERAGE_STAT, FAR, Card, chance_with, repertoire
from tdgs_desktop.rules.forecast.scoring import HORIZON, Scorer, Setting
from tdgs_desktop.rules.model.effects import Helpless, Invisibility, RollBonus
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.entries import Condition, Ending
from tdgs_desktop.rules.model.outcomes import Damage, Heal, Summon
from tdgs_desktop.rules.model.parts import LeaveZone, Moment, Whenever
from tdgs_desktop.rules.sheet.actions import hit_bonus, payload_of
from tdgs_desktop.rules.sheet.sheet import Sheet

OWN_SIDE = 1.5  # Harm to one's own side counts this many times.
HURT = 0.5  # A share of maximum HP.
BADLY_HURT = 0.3
MOST_REMEMBERED = 1024  # For one card.
ONLY_DAMAGE = {Damage}
_ANY_SETTING = Setting()


class Estimate(NamedTuple):
    """What a card is likely to do to one creature, whatever its HP and wherever it stands."""

    chance: float
    damage: float  # Of a hit.
    healing: float
    lasting: float  # The other outcomes, as worth to the creature.
    own: float  # Those that go to the user, once.


class Participant:
    """A creature in the fight, as the one who is choosing sees it."""

    def __init__(self, fight: Fight, combatant: Combatant, actor: Combatant) -> None:
        self.combatant = combatant
        self.entity = fight.campaign.entities[combatant.entity_id]
        self.sheet = fight.sheet(combatant)
        self.known = repertoire(self.sheet)
        self.ally = combatant.side is actor.side
        self.enemy = not (self.ally or combatant.side is Side.NEUTRAL or actor.side is Side.NEUTRAL)
        self.place, self.gap = None, 0  # The gap is from the one who is choosing.
        if places := fight.places:
            self.place, here = places.get(combatant.id), places.get(actor.id)
            self.gap = here.gap(self.place) if here and self.place else 0
        if (actor.height or combatant.height) and combatant is not actor:
            self.gap = max(self.gap, fight.rise(actor, combatant))

    @property
    def health(self) -> float:
        return self.entity.hp / (self.known.most_hp or 1)

    def cost_of(self, damage: float) -> float:
        """What losing HP costs its side: the HP, and that share of the harm which it would still do."""
        hp = max(1, self.entity.hp - self.known.knockout)
        # Damage varies little, so what counts is both its share of the HP and the blows that are needed.
        share = 1.0 if damage >= hp else (damage / hp + 1 / ceil(hp / damage)) / 2
        return share * (0.3 * hp + HORIZON * self.known.threat)


class Assessment:
    """A fight as one combatant sees it at one moment."""

    def __init__(self, fight: Fight, actor: Combatant) -> None:
        self.fight, self.actor = fight, actor
        self.me = Participant(fight, actor, actor)
        self.board = fight.board if self.me.place else None
        self.enemies = [
            Participant(fight, fight.campaign.combatants[id], actor) for id in _enemies(fight, actor.side)
        ]
        # Those that it can aim at.
        self.targets = [
            x for x in self.enemies if not (x.combatant.hiding and is_hidden_from(x.combatant, actor))
        ]

    @lazy
    def allies(self) -> list[Participant]:
        """Itself and the rest of its side, the fallen too."""
        fight, actor = self.fight, self.actor
        return [
            self.me,
            *[
                Participant(fight, x, actor)
                for x in fight.fighting
                if x.side is actor.side and x.id != actor.id
            ],
        ]

    @lazy
    def everyone(self) -> list[Participant]:
        """All whom an area might catch and it would mind about."""
        fight, actor = self.fight, self.actor
        rest = (
            x for x in fight.combatants if (x.waiting if x.side is actor.side else x.side is Side.NEUTRAL)
        )
        return [
            *self.enemies,
            *self.allies,
            *(Participant(fight, each, actor) for each in rest if each.square),
        ]

    @lazy
    def threats(self) -> list[Participant]:
        """The enemies in whose reach it stands, on a map."""
        near = (x for x in self.enemies if x.place and x.gap <= threat_range(x.sheet))
        return list(near) if self.board else []

    @lazy
    def falls_back(self) -> bool:
        """Whether it is badly hurt, and has a healthier ally to leave the front to."""
        return self.me.health <= BADLY_HURT and any(x.health > BADLY_HURT for x in self.allies)

    @lazy
    def time_left(self) -> float:
        """The share of the horizon that the fight is likely to last."""
        threat = sum(each.known.threat for each in self.allies if not each.entity.down)
        return min(1.0, sum(each.entity.hp for each in self.enemies) / threat / HORIZON)

    def setting(self, other: Participant, most_rounds: float = HORIZON) -> Setting:
        board, place, reach = self.board, other.place, other.known.main_attack.reach
        if not (board and place):
            return Setting(other.ally, most_rounds=most_rounds)
        opposed = self.enemies if other.ally else self.allies
        apart = reach < FAR and not any(
            x.place and place.gap(x.place) <= reach and not x.entity.down for x in opposed
        )
        return Setting(other.ally, True, not board.all_bright, apart, most_rounds)

    def scorer(self, other: Participant, most_rounds: float = HORIZON) -> Scorer:
        return Scorer(self.fight.campaign, other.entity, other.sheet, self.setting(other, most_rounds))

    def estimate(self, card: Card, other: Participant, most_rounds: float = HORIZON) -> Estimate | None:
        """None if the card's requirements rule the creature out."""
        setting = self.setting(other, most_rounds) if card.kinds != ONLY_DAMAGE else _ANY_SETTING
        memo: dict[object, Estimate | None] = card.memo
        lasts = not (card.passing or self.me.known.passing or other.known.passing)
        if lasts and (other.sheet, setting) in memo:
            return memo[other.sheet, setting]
        if len(memo) >= MOST_REMEMBERED:
            memo.clear()
        situation = Situation(self.fight, self.me.entity.id, other.entity.id, card.action.tags)
        found = None
        if not (card.use.only_when and situation.unmet(card.use.only_when)):
            user, defender = situation.sheet, situation.defender(other.entity.id)
            key = (user, defender, setting, *(not situation.unmet(each) for each in card.conditional))
            found = memo[key] = memo.get(key) or self._estimated(
                card, other, user, defender, situation, setting
            )
        if lasts:
            memo[other.sheet, setting] = found
        return found

    def attack_score(self, card: Card, other: Participant) -> float:
        """What a card that only deals damage is worth against an enemy. That depends on little but its HP."""
        estimate = self.estimate(card, other)
        score = self.score(card, other, estimate) + estimate.own if estimate else 0
        if not (card.passing or self.me.known.passing or other.known.passing):
            if len(card.attack_scores) >= MOST_REMEMBERED:
                card.attack_scores.clear()
            card.attack_scores[other.sheet, other.entity.hp] = score
        return score

    def score(self, card: Card, other: Participant, estimate: Estimate) -> float:
        """What an estimate is worth to this side now, but for what goes to the user."""
        chance, damage, healing, lasting, _ = estimate
        entity, gain = other.entity, 0.0
        if entity.hp <= 0 and not any(isinstance(x, Heal) and x.revives for x in card.use.outcomes):
            return 0
        if damage > 0 and not (entity.down and other.enemy):
            gain -= chance * other.cost_of(damage)
            gain -= (1 - chance) * other.cost_of(damage / 2) if card.use.half_on_miss else 0
        elif damage < 0:
            gain -= chance * damage / 2
        if healing and other.health <= HURT:
            healed = min(healing, other.known.most_hp - entity.hp) * (2 if other.health <= BADLY_HURT else 1)
            gain += chance * (healed + 2 * other.known.threat * entity.down)
        if lasting and not entity.down:
            left = max(0.0, min(1.0, 2 * (entity.hp - damage) / max(1, other.known.most_hp)))
            gain += lasting * left * (self.time_left if lasting > 0 and other.ally else 1)
        return -gain if other.enemy else gain * OWN_SIDE if gain < 0 else gain * other.ally

    def _estimated(
        self,
        card: Card,
        other: Participant,
        user: Sheet,
        defender: Sheet,
        situation: Situation,
        setting: Setting,
    ) -> Estimate:
        campaign, action, me = self.fight.campaign, card.action, self.me
        payload = situation.judged(payload_of(user, action, me.entity.id))
        figures = (payload.source_stat, payload.level)
        scorer = Scorer(campaign, other.entity, defender, setting, *figures)
        mine = Scorer(campaign, me.entity, user, setting._replace(ally=True, apart=False), *figures)
        chance = _chance(card, user, defender, payload.source_stat)
        damage = (
            scorer.taken({kind: round(x.mean) for kind, x in payload.damage.items()}) if payload.parts else 0
        )
        healing = lasting = own = 0.0
        for each in payload.use.outcomes:
            if each.on_self or isinstance(each, Summon):
                own += mine.outcome(each)
            elif isinstance(each, Heal):
                healing += scorer.outcome(each)
            elif not isinstance(each, Damage):
                lasting += scorer.outcome(each) * (1 if isinstance(each, LeaveZone) else chance)
        if damage > 0:
            held = (
                x
                for x in other.entity.conditions
                if Ending.DAMAGE in campaign.entry(Condition, x.condition_id).ends_on
            )
            lasting -= chance * sum(map(scorer.held, held))
            for trigger in (each.effect for each in defender.effects(Whenever)):
                if trigger.moment is Moment.IS_HIT and card.use.action in (
                    trigger.actions or [card.use.action]
                ):
                    own -= chance * scorer.triggered(trigger) / 2
        return Estimate(chance, damage, healing, lasting, own)


@placeless
def _enemies(fight: Fight, side: Side) -> list[Id]:
    return [x.id for x in fight.fighting if x.side.hostile_to(side) and x.id not in fight.fallen]


def _chance(card: Card, user: Sheet, defender: Sheet, stat: int) -> float:
    use, own = card.use, card.action.own
    if not use.rolled:
        return 1.0
    advantage = stat + hit_bonus(user, card.action).total
    if use.theirs is None:
        return chance_with(advantage - AVERAGE_STAT, user.luck)
    advantage -= defender.effective(use.theirs, use.action, defending=True, own=own).total
    if defender.effects(RollBonus):
        advantage += sum(x.value for x in defender.incoming_bonuses(use.action, "", own) if not x.why_not)
    if defender.effects(Invisibility) and not card.area:
        advantage += UNSEEN_PENALTY
    chance = chance_with(
        THRESHOLD if use.theirs is Stat.REF and defender.effects(Helpless) else advantage, user.luck
    )
    return (1 + chance) / 2 if card.thrown and card.area else chance  # A near miss still catches its mark.
