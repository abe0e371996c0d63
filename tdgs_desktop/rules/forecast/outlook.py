"""A fight as one combatant sees it while choosing, and what a card would be worth against each creature."""

from math import ceil
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import is_hidden_from
from tdgs_desktop.rules.battlefield.position import UNSEEN_PENALTY, threat_range
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.core.lazy import MOST_CACHED, lazy
from tdgs_desktop.rules.core.resolution import THRESHOLD
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.forecast.repertoire import AVERAGE_STAT, Card, chance_with, repertoire
from tdgs_desktop.rules.forecast.worth import HORIZON, Setting, Valuer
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


class Prospect(NamedTuple):
    """What a card is likely to do to one creature, whatever its HP and wherever it stands."""

    chance: float
    damage: float  # Of a hit.
    healing: float
    lasting: float  # The other outcomes, as worth to the creature.
    own: float  # Those that go to the user, once.


class Other:
    """A creature in the fight, as the one who is choosing sees it."""

    def __init__(self, fight: Fight, combatant: Combatant, side: Side) -> None:
        self.combatant, self.entity = combatant, fight.entity(combatant)
        self.sheet = fight.sheet(combatant)
        self.known = repertoire(self.sheet)
        self.ally, self.enemy = combatant.side is side, combatant.side.hostile_to(side)
        square = combatant.square if fight.encounter.map_id else None
        self.place = Footprint(*square, self.sheet.size.squares) if square else None

    @property
    def health(self) -> float:
        return self.entity.hp / max(1, self.known.most_hp)

    def cost_of(self, damage: float) -> float:
        """What losing HP costs its side: the HP, and that share of the harm which it would still do."""
        hp = max(1, self.entity.hp - self.known.knockout)
        # Damage varies little, so what counts is both its share of the HP and the blows that are needed.
        share = 1.0 if damage >= hp else (damage / hp + 1 / ceil(hp / damage)) / 2
        return share * (0.3 * hp + HORIZON * self.known.threat)


class Outlook:
    """A fight as one combatant sees it at one moment."""

    def __init__(self, fight: Fight, actor: Combatant) -> None:
        self.fight, self.actor = fight, actor
        self.me = Other(fight, actor, actor.side)
        self.board = fight.board if self.me.place else None
        side, entities = actor.side, fight.campaign.entities
        self.enemies = [
            Other(fight, each, side)
            for each in fight.fighting
            if each.side is not side and each.side.hostile_to(side) and not entities[each.entity_id].down
        ]

    @lazy
    def allies(self) -> list[Other]:
        """Itself and the rest of its side, the fallen too."""
        fight, actor = self.fight, self.actor
        rest = (x for x in fight.fighting if x.side is actor.side and x.id != actor.id)
        return [self.me, *(Other(fight, each, actor.side) for each in rest)]

    @lazy
    def everyone(self) -> list[Other]:
        """All whom an area might catch and it would mind about."""
        fight, side = self.fight, self.actor.side
        rest = (
            x
            for x in fight.combatants
            if (x.side is Side.NEUTRAL or (x.waiting and x.side is side)) and x.square
        )
        return [
            *self.enemies,
            *self.allies,
            *(Other(fight, x, side) for x in rest if x.side is not side or x.waiting),
        ]

    @lazy
    def targets(self) -> list[Other]:
        """The enemies that it can aim at."""
        return [
            x for x in self.enemies if not (x.combatant.hiding and is_hidden_from(x.combatant, self.actor))
        ]

    @lazy
    def threats(self) -> list[Other]:
        """The enemies in whose reach it stands, on a map."""
        near = (x for x in self.enemies if x.place and self.gap(x) <= threat_range(x.sheet))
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

    def gap(self, other: Other) -> int:
        here, there = self.me.place, other.place
        flat = here.gap(there) if here and there else 0
        aloft = self.actor.height or other.combatant.height
        return (
            max(flat, self.fight.rise(self.actor, other.combatant))
            if aloft and other is not self.me
            else flat
        )

    def setting(self, other: Other, most_rounds: float = HORIZON) -> Setting:
        board, place, reach = self.board, other.place, other.known.staple.reach
        if not (board and place):
            return Setting(other.ally, most_rounds=most_rounds)
        opposed = self.enemies if other.ally else self.allies
        apart = not any(x.place and place.gap(x.place) <= reach and not x.entity.down for x in opposed)
        return Setting(other.ally, True, not board.all_bright, apart, most_rounds)

    def valuer(self, other: Other, most_rounds: float = HORIZON) -> Valuer:
        return Valuer(self.fight.campaign, other.entity, other.sheet, self.setting(other, most_rounds))

    def prospect(self, card: Card, other: Other, most_rounds: float = HORIZON) -> Prospect | None:
        """None if the card's requirements rule the creature out."""
        user, defender, situation = card.sheet, other.sheet, None
        met: tuple[bool, ...] = ()
        if card.conditional or card.use.only_when or user.tests or defender.tests:
            situation = Situation(self.fight, self.me.entity.id, other.entity.id, card.action.tags)
            if card.use.only_when and situation.unmet(card.use.only_when):
                return None
            user, defender = situation.sheet, situation.defender(other.entity.id)
            met = tuple(not situation.unmet(each) for each in card.conditional)
        setting = self.setting(other, most_rounds) if card.kinds != _ONLY_DAMAGE else _ANY_SETTING
        found: Prospect | None = card.memo.get(key := (user, defender, met, setting))
        if found is None:
            if len(card.memo) >= MOST_CACHED:
                card.memo.clear()
            found = card.memo[key] = self._foresee(card, other, user, defender, situation, setting)
        return found

    def worth(self, card: Card, other: Other, prospect: Prospect) -> float:
        """What a prospect is worth to this side now, but for what goes to the user."""
        chance, damage, healing, lasting, _ = prospect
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

    def _foresee(
        self,
        card: Card,
        other: Other,
        user: Sheet,
        defender: Sheet,
        situation: Situation | None,
        setting: Setting,
    ) -> Prospect:
        campaign, action, me = self.fight.campaign, card.action, self.me
        payload = payload_of(user, action, me.entity.id)
        payload = situation.judged(payload) if situation else payload
        figures = (payload.source_stat, payload.level)
        valuer = Valuer(campaign, other.entity, defender, setting, *figures)
        mine = Valuer(campaign, me.entity, user, setting._replace(ally=True, apart=False), *figures)
        chance = _chance(card, user, defender, payload.source_stat)
        damage = (
            valuer.taken({kind: round(x.mean) for kind, x in payload.damage.items()}) if payload.parts else 0
        )
        healing = lasting = own = 0.0
        for each in payload.use.outcomes:
            if each.on_self or isinstance(each, Summon):
                own += mine.outcome(each)
            elif isinstance(each, Heal):
                healing += valuer.outcome(each)
            elif not isinstance(each, Damage):
                lasting += valuer.outcome(each) * (1 if isinstance(each, LeaveZone) else chance)
        if damage > 0:
            held = (
                x
                for x in other.entity.conditions
                if Ending.DAMAGE in campaign.entry(Condition, x.condition_id).ends_on
            )
            lasting -= chance * sum(map(valuer.held, held))
            for trigger in (each.effect for each in defender.effects(Whenever)):
                if trigger.moment is Moment.IS_HIT and card.use.action in (
                    trigger.actions or [card.use.action]
                ):
                    own -= chance * valuer.triggered(trigger) / 2
        return Prospect(chance, damage, healing, lasting, own)


_ONLY_DAMAGE, _ANY_SETTING = {Damage}, Setting()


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
