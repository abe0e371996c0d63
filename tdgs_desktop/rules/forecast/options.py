"""The actions that a creature could declare now, each with its score."""

from collections.abc import Iterator
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.perception import in_plain_view, sees
from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.characters.cooldowns import why_action_spent
from tdgs_desktop.rules.combat.actions.options import option_for, urgent_options
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, pools_left, structure_of
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.forecast.aiming import aims
from tdgs_desktop.rules.forecast.assessment import Assessment, Participant
from tdgs_desktop.rules.forecast.movement import (
    free_squares,
    provokes,
)
from tdgs_desktop.rules.forecast.priced_cards import PricedCards
from tdgs_desktop.rules.forecast.repertoire import FAR, MAIN_POOLS, Card
from tdgs_desktop.rules.forecast.scoring import HORIZON
from tdgs_desktop.rules.model.declaration import Aim

LEAST_SCORE = 0.5  # What is worth less is not worth the table's time.


class Option(NamedTuple):
    """An action that could be declared."""

    score: float
    spare: bool  # It leaves the main action unspent.
    key: str
    other: Participant | None = None  # Who must be in reach.
    aim: Aim | None = None  # None: at that one.
    reach: int = FAR


class OptionFinder:
    """Finds the options of one creature at one moment. `spent`: its main action is gone."""

    def __init__(self, assessment: Assessment, priced: PricedCards, spent: bool) -> None:
        self.assessment, self.fight, self.actor, self.me = (
            assessment,
            assessment.fight,
            assessment.actor,
            assessment.me,
        )
        self.priced, self.spent = priced, spent
        self.on_turn = self.actor.id in self.fight.encounter.active
        self.structure, self.left = structure_of(self.fight), pools_left(self.fight, self.actor)
        self.free_squares = free_squares(assessment, self.left) if assessment.board and self.on_turn else 0
        self.ready: list[Card] = []

    def _payer(self, price: Pool) -> Pool | None:
        """The pool that would pay a price, or None if none can."""
        if price is Pool.FREE or self.left.get(price):
            return price
        return next(filter(self.left.get, self.structure.payers(self.me.sheet, price)), None)

    def card_options(self) -> list[Option]:
        assessment, entity, free_squares, found = (
            self.assessment,
            self.me.entity,
            self.free_squares,
            list[Option](),
        )
        typed = True in [each.known.resists for each in assessment.targets]
        # An attack that it has to walk to is a little less sure, and much less if the walk is punished.
        walking = 0.5 if free_squares > 1 and provokes(assessment) else 0.9
        for card, harmful, kind, price, plain, outdone in (
            self.priced.on_turn if self.on_turn else self.priced.instants
        ):
            if (outdone and not typed) or not (pool := self._payer(price)):
                continue
            if (card.limited or kind in INSTANTS or self.me.sheet.hindered) and self._barred(card, kind):
                continue
            spare, key, reach = pool not in MAIN_POOLS, card.action.key, card.reach
            self.ready.append(card)
            if plain:
                for other in assessment.targets:
                    if other.gap <= reach + free_squares:
                        score = card.attack_scores.get((other.sheet, other.entity.hp))
                        score = score or assessment.attack_score(card, other)
                        if score > 0:
                            score *= walking if other.gap > reach else 1
                            found.append(Option(score, spare, key, other, None, reach))
            elif card not in self.priced.idle and not (card.use.concentration and entity.concentrations):
                rounds = self._kept_for if card.use.concentration else HORIZON
                for score, at, aim in aims(assessment, card, harmful, free_squares, rounds):
                    if score >= LEAST_SCORE or (score > 0 and harmful):
                        score *= walking if at and at.gap > reach else 1
                        found.append(Option(score, spare, key, at, aim, reach))
        return found

    def _barred(self, card: Card, kind: ActionKind) -> bool:
        action, fight = card.action, self.fight
        if action.held and self.actor.instant_rounds.get(action.held.ability.id) == fight.encounter.round:
            return True
        forbidden = self.me.sheet.hindered and restrictions(fight, self.actor, kind, action)
        return bool(forbidden or why_action_spent(self.me.entity, action))

    @property
    def _kept_for(self) -> float:
        """The rounds of a concentration that one action buys: about one, if keeping it takes the next."""
        return 1.25 if self.structure.prices[ActionKind.CONCENTRATE] in MAIN_POOLS else HORIZON - 1

    def upkeep_options(self) -> Iterator[Option]:
        """Ending its own conditions, and keeping its concentrations up."""
        entity = self.me.entity
        for option in urgent_options(self.fight, self.actor):
            key, pool = option.action.key, self._payer(self.structure.prices[option.kind])
            if pool is None or option.kind is ActionKind.FREE:
                continue
            if active := next((each for each in entity.conditions if key.endswith(each.id)), None):
                score = -self.assessment.scorer(self.me).held(active) * self.assessment.time_left / 2
            else:
                score = sum(self._kept_up(each.id) for each in entity.concentrations if key.endswith(each.id))
            if score >= LEAST_SCORE:
                yield Option(score, pool not in MAIN_POOLS, key)

    def _kept_up(self, id: Id) -> float:
        score = 0.0
        for other in (each for each in self.assessment.everyone if not each.entity.down):
            entity, summoned, known = other.entity, other.combatant.summoned, other.known
            for active in (each for each in entity.conditions if each.concentration_id == id):
                score += self.assessment.scorer(other, self._kept_for).held(active) * (
                    -1 if other.enemy else 1
                )
            score += known.threat + known.exposure if summoned and summoned.concentration_id == id else 0
            score += known.threat / 2 * sum(each.concentration_id == id for each in entity.learned)
        zones = (
            (x for x in zones_of(self.fight) if x.payload.concentration_id == id)
            if self.fight.encounter.zones
            else ()
        )
        return score + self.me.known.threat * sum(len(each.inside) for each in zones)

    def base_options(self, best: float) -> Iterator[Option]:
        """Searching, hiding for an ambush, and drawing a better weapon."""
        assessment, fight, actor, known = self.assessment, self.fight, self.actor, self.me.known
        if pool := self._payer(self.structure.prices[ActionKind.OTHER]):
            spare = pool not in MAIN_POOLS
            hidden = [x for x in assessment.enemies if x not in assessment.targets]
            if any(each.place is None or sees(fight, actor, each.place) for each in hidden):
                yield Option(
                    known.threat / 2 if not assessment.targets else LEAST_SCORE, spare, BaseAction.SEARCH
                )
            if known.ambushes and not actor.hiding and self._can_hide():
                cards = (
                    x for x in known.cards if x.ambushes and not why_action_spent(self.me.entity, x.action)
                )
                gain = max((each.strength for each in cards), default=0) - (0 if spare else best)
                if gain >= 2 * LEAST_SCORE and (self.spent or not spare):
                    yield Option(gain / 2, spare, BaseAction.HIDE)
        for id, card in known.spare_weapons:
            stranded = assessment.targets and all(
                fight.rise(actor, x.combatant) > known.main_attack.reach for x in assessment.targets
            )
            gain = (
                card.strength
                if stranded and card.reach > known.main_attack.reach
                else card.strength - known.main_attack.strength
            )
            option = option_for(fight, actor, f"switch/{id}") if gain >= 2 * LEAST_SCORE else None
            if option and (pool := self._payer(self.structure.prices[option.kind])) and not self.spent:
                yield Option(gain * HORIZON * assessment.time_left, pool not in MAIN_POOLS, option.action.key)

    def _can_hide(self) -> bool:
        enemies = self.assessment.enemies
        return not any(in_plain_view(self.fight, self.actor, each.combatant) for each in enemies)
