"""A creature's cards as one turn structure prices them, sorted once so that a turn has little to look at."""

from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import action_kind
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, structure_of
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.forecast.assessment import ONLY_DAMAGE
from tdgs_desktop.rules.forecast.repertoire import MAIN_POOLS, Card, Repertoire, repertoire
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import Hindrance, Ignore
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.model.outcomes import Inflict, Teleport
from tdgs_desktop.rules.model.parts import Effect
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import harms
from tdgs_desktop.rules.sheet.sheet import Sheet


class Priced(NamedTuple):
    """A card, with what the rules make of it."""

    card: Card
    harmful: bool
    kind: ActionKind
    price: Pool
    plain: bool  # It only deals damage, to one creature.
    outdone: bool  # Another is as good in every way, unless the type of damage matters.


class PricedCards:
    """The cards of one sheet under one turn structure."""

    def __init__(self, fight: Fight, known: Repertoire) -> None:
        structure, campaign = structure_of(fight), fight.campaign
        self.on_turn: list[Priced] = []
        self.instants: list[Priced] = []  # Where they have a phase of their own.
        self.slips = [each for each in known.cards if _SLIPPING in _lent(campaign, each)]
        self.teleports = [x for x in known.cards if Teleport in x.kinds and not x.action.is_attack]
        always = [
            x
            for x in known.cards
            if _plain(x) and x.action.is_weapon and not (x.conditional or x.use.only_when or x.use.costs)
        ]
        for card in known.cards:
            harmful = harms(campaign, card.action)
            kind = action_kind(card.action, harmful)
            price = card.use.costs.get(fight.encounter.structure, structure.prices[kind])
            outdone = card in always and any(_outdoes(each, card) for each in always)
            cards = self.instants if kind in INSTANTS and structure.instant_phase else self.on_turn
            cards.append(Priced(card, harmful, kind, price, _plain(card), outdone))
        # Slipping past enemies is for falling back, so a card that does no more is not weighed each turn.
        self.idle = [x for x in self.slips if _lent(campaign, x) == [_SLIPPING] and len(x.use.outcomes) == 1]
        spare = (x.price not in MAIN_POOLS and x.card not in self.idle for x in self.on_turn)
        self.outlasts_main_action = any(spare) or known.flies or known.ambushes or known.sheet.hindered


def priced_cards(fight: Fight, sheet: Sheet) -> PricedCards:
    # A sheet belongs to one library, so the structure is all that the fight adds.
    priced: PricedCards | None = sheet.memo.get(key := (PricedCards, fight.encounter.structure))
    if priced is None:
        priced = sheet.memo[key] = PricedCards(fight, repertoire(sheet))
    return priced


_SLIPPING = Ignore(Hindrance.OPPORTUNITY)


def _lent(campaign: Campaign, card: Card) -> list[Effect]:
    """The effects of the conditions that a card gives to its user alone."""
    own = card.use.outcomes if card.use.range is Range.SELF and not card.area else ()
    return [
        x
        for each in own
        if isinstance(each, Inflict)
        for x in campaign.entry(Condition, each.condition_id).effects
    ]


def _plain(card: Card) -> bool:
    use = card.use
    return (
        card.kinds == ONLY_DAMAGE
        and card.action.is_attack
        and not (card.area or use.splash or use.range is Range.SELF)
    )


def _outdoes(one: Card, other: Card) -> bool:
    alike = (one.use.action, one.use.theirs) == (other.use.action, other.use.theirs)
    return alike and one.reach >= other.reach and one.strength > other.strength
