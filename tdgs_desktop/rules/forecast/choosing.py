"""What a creature does next, and which reaction is taken. Nothing here changes the fight."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import in_plain_view, sees
from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.characters.cooldowns import why_action_spent
from tdgs_desktop.rules.combat.actions.options import option_for, urgent_options
from tdgs_desktop.rules.combat.actions.reactions import ReactionOffer
from tdgs_desktop.rules.combat.attacks.bombs import area_of, bombs_beside, throwing_on
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, main_action_spent, pools_left, structure_of
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.moving import allowance, has_step
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.due_triggers import triggers_of
from tdgs_desktop.rules.forecast.aiming import aims
from tdgs_desktop.rules.forecast.footwork import (
    aloft,
    away,
    blink,
    dangers,
    has_moved,
    provokes,
    stride,
    to_the_flank,
    towards,
)
from tdgs_desktop.rules.forecast.hand import Hand, hand_of
from tdgs_desktop.rules.forecast.outlook import BADLY_HURT, Other, Outlook
from tdgs_desktop.rules.forecast.repertoire import FAR, MAIN_POOLS, Card, repertoire
from tdgs_desktop.rules.forecast.worth import HORIZON, Setting, Valuer
from tdgs_desktop.rules.model.declaration import Aim, Choice, Declaration
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Prompt
from tdgs_desktop.rules.model.outcomes import Damage

LEAST_WORTH = 0.5  # What is worth less is not worth the table's time.
MOST_APPROACHED = 3
_WORTH, _IS_SPARE = attrgetter("worth"), attrgetter("spare")


class Option(NamedTuple):
    """An action that could be declared."""

    worth: float
    spare: bool  # It leaves the main action unspent.
    key: str
    other: Other | None = None  # Who must be in reach.
    aim: Aim | None = None  # None: at that one.
    reach: int = FAR


def choices(fight: Fight, actor: Combatant) -> Iterator[Choice]:
    """What it might do next, the best first. There is nothing once its turn is played out."""
    entity, sheet, encounter = fight.entity(actor), fight.sheet(actor), fight.encounter
    hand, spent = hand_of(fight, sheet), main_action_spent(fight, actor)
    on_turn = actor.id in encounter.active
    if spent and on_turn and not hand.outlasts_main_action:
        if not encounter.map_id:
            return iter(())
        unsafe = encounter.bombs or encounter.zones or entity.hp <= BADLY_HURT * repertoire(sheet).most_hp
        if not (unsafe or actor.squares_left):
            return iter(())
    if entity.down or not (outlook := Outlook(fight, actor)).enemies:
        return iter(())
    return _Chooser(outlook, hand, spent).choices()


def reaction(fight: Fight, found: Sequence[ReactionOffer]) -> ReactionOffer | None:
    """The best of the reactions on offer. No defence is worth the main action of a turn to come."""
    found = [each for each in found if each.cost.paid_from not in MAIN_POOLS]
    found = [each for each in found if each.declaration.actor_id == found[0].declaration.actor_id]
    if len(found) < 2:
        return found[0] if found else None
    outlook = Outlook(fight, fight.combatant(found[0].declaration.actor_id))
    valuer = outlook.valuer(outlook.me)

    def worth(offer: ReactionOffer) -> float:
        option = option_for(fight, outlook.actor, offer.declaration.action_key)
        if option is None:
            return 0
        card = Card(outlook.me.sheet, option.action)
        valuer.level = option.action.held.level if option.action.held else 1
        rest = sum(abs(valuer.outcome(each)) for each in card.use.outcomes if not isinstance(each, Damage))
        return card.strength + rest * (0.5 if card.use.rolled else 1)

    return max(found, key=worth)


def takes_up(fight: Fight, combatant: Combatant, prompt: Prompt) -> bool:
    """Whether a trigger that asks first is fired. What only the GM can know is taken not to hold."""
    sheet = fight.sheet(combatant)
    trigger = triggers_of(sheet).get(prompt.key)
    valuer = Valuer(fight.campaign, fight.entity(combatant), sheet, Setting())
    return trigger is not None and not prompt.questions and valuer.triggered(trigger.effect) >= 0


def _declared(actor: Combatant, key: str, aim: Aim | None = None) -> Choice:
    return Choice(actor.id, Declaration(actor.id, key, aim or Aim()))


class _Chooser:
    def __init__(self, outlook: Outlook, hand: Hand, spent: bool) -> None:
        self.outlook, self.fight, self.actor, self.me = outlook, outlook.fight, outlook.actor, outlook.me
        self.hand, self.spent = hand, spent
        self.on_turn = self.actor.id in self.fight.encounter.active
        self.structure, self.left = structure_of(self.fight), pools_left(self.fight, self.actor)
        self.stride = stride(outlook, self.left) if outlook.board and self.on_turn else 0
        self.ready: list[Card] = []

    def choices(self) -> Iterator[Choice]:
        outlook, known = self.outlook, self.me.known
        if known.hindered and self.on_turn:
            free = (x for x in urgent_options(self.fight, self.actor) if x.kind is ActionKind.FREE)
            yield from (_declared(self.actor, each.action.key) for each in free)
        options = self._cards()
        if not self.on_turn:
            yield from self._played(options)
            yield from self._blinks()
            return
        if self.me.entity.conditions or self.me.entity.concentrations:
            options += self._upkeep()
        if known.ambushes or known.spare_weapons or len(outlook.targets) < len(outlook.enemies):
            options += self._base_actions(max((each.worth for each in options), default=0))
        if not outlook.board:
            yield from self._played(options)
            if known.flies and (
                climb := aloft(outlook, allowance(self.fight, self.actor) if self.spent else 0)
            ):
                yield climb
            return
        if not self.spent and (self.fight.encounter.bombs or outlook.falls_back):
            yield from self._escapes()
        if self.hand.teleports and (self.spent or not options or outlook.falls_back):
            yield from self._blinks()
        # Walking up to an enemy is worth about half an attack.
        lesser = []
        if not (self.spent or any(each.other and each.other.enemy for each in options)):
            lesser = [each for each in options if each.worth < known.threat / 2 and not each.spare]
            options = [each for each in options if each not in lesser]
        yield from self._played(options)
        in_danger = self.actor.square in dangers(outlook)
        if (in_danger and self.spent) or (outlook.falls_back and outlook.threats):
            yield from self._retreat()
        if known.flies and self.spent and not (provokes(outlook) and self.stride > 1):
            yield from filter(None, [aloft(outlook, self.stride)])
        if not self.spent or (self.actor.squares_left and not outlook.falls_back and not in_danger):
            yield from self._closing_in()
        if in_danger and not self.spent:
            yield from self._retreat()
        yield from self._played(lesser)

    def _payer(self, price: Pool) -> Pool | None:
        """The pool that would pay a price, or None if none can."""
        if price is Pool.FREE or self.left.get(price):
            return price
        return next(filter(self.left.get, self.structure.payers(self.me.sheet, price)), None)

    def _cards(self) -> list[Option]:
        outlook, entity, stride, found = self.outlook, self.me.entity, self.stride, list[Option]()
        typed = True in [each.known.resists for each in outlook.targets]
        # An attack that it has to walk to is a little less sure, and much less if the walk is punished.
        walking = 0.5 if stride > 1 and provokes(outlook) else 0.9
        for card, harmful, kind, price, plain, outdone in (
            self.hand.on_turn if self.on_turn else self.hand.instants
        ):
            if (outdone and not typed) or not (pool := self._payer(price)):
                continue
            if (card.limited or kind in INSTANTS or self.me.known.hindered) and self._barred(card, kind):
                continue
            spare, key, reach = pool not in MAIN_POOLS, card.action.key, card.reach
            self.ready.append(card)
            if plain:
                for other in outlook.targets:
                    if other.gap <= reach + stride:
                        worth = card.blows.get((other.sheet, other.entity.hp)) or outlook.blow(card, other)
                        if worth > 0:
                            found.append(
                                Option(
                                    worth * walking if other.gap > reach else worth,
                                    spare,
                                    key,
                                    other,
                                    None,
                                    reach,
                                )
                            )
            elif card not in self.hand.idle and not (card.use.concentration and entity.concentrations):
                rounds = self._kept_for if card.use.concentration else HORIZON
                for worth, at, aim in aims(outlook, card, harmful, stride, rounds):
                    if worth >= LEAST_WORTH or (worth > 0 and harmful):
                        found.append(
                            Option(
                                worth * walking if at and at.gap > reach else worth,
                                spare,
                                key,
                                at,
                                aim,
                                reach,
                            )
                        )
        return found

    def _barred(self, card: Card, kind: ActionKind) -> bool:
        action, fight = card.action, self.fight
        if action.held and self.actor.instant_rounds.get(action.held.ability.id) == fight.encounter.round:
            return True
        forbidden = self.me.known.hindered and restrictions(fight, self.actor, kind, action)
        return bool(forbidden or why_action_spent(self.me.entity, action))

    @property
    def _kept_for(self) -> float:
        """The rounds of a concentration that one action buys: about one, if keeping it takes the next."""
        return 1.25 if self.structure.prices[ActionKind.CONCENTRATE] in MAIN_POOLS else HORIZON - 1

    def _played(self, options: list[Option]) -> Iterator[Choice]:
        """The options in order, each as its declaration or as the move that it needs first."""
        outlook, actor = self.outlook, self.actor
        options.sort(key=_WORTH, reverse=True)
        if any(map(_IS_SPARE, options)) and not options[0].spare and self._in_reach(options[0]):
            # What costs no main action goes first, so that a buff counts for the attack.
            options.sort(key=lambda x: not (x.spare and x.key != BaseAction.HIDE and self._in_reach(x)))
        barred = set()
        for option in options:
            other = option.other
            if other and other.place and not self._in_reach(option):
                if (other, option.reach) not in barred:
                    barred.add((other, option.reach))
                    yield from filter(
                        None, [towards(outlook, other, option.reach, self.stride, arriving=True)]
                    )
                continue
            if other and other.enemy and self.stride and option.reach == 1 and not outlook.falls_back:
                yield from filter(None, [to_the_flank(outlook, other)])
            yield _declared(actor, option.key, option.aim or Aim((other.combatant.id,) if other else ()))

    def _in_reach(self, option: Option) -> bool:
        other = option.other
        if other is None or other is self.me or other.place is None:
            return True
        return other.gap <= option.reach and sees(self.fight, self.actor, other.place)

    def _upkeep(self) -> Iterator[Option]:
        """Ending its own conditions, and keeping its concentrations up."""
        entity = self.me.entity
        for option in urgent_options(self.fight, self.actor):
            key, pool = option.action.key, self._payer(self.structure.prices[option.kind])
            if pool is None or option.kind is ActionKind.FREE:
                continue
            if active := next((each for each in entity.conditions if key.endswith(each.id)), None):
                worth = -self.outlook.valuer(self.me).held(active) * self.outlook.time_left / 2
            else:
                worth = sum(self._kept_up(each.id) for each in entity.concentrations if key.endswith(each.id))
            if worth >= LEAST_WORTH:
                yield Option(worth, pool not in MAIN_POOLS, key)

    def _kept_up(self, id: Id) -> float:
        worth = 0.0
        for other in (each for each in self.outlook.everyone if not each.entity.down):
            entity, summoned, known = other.entity, other.combatant.summoned, other.known
            for active in (each for each in entity.conditions if each.concentration_id == id):
                worth += self.outlook.valuer(other, self._kept_for).held(active) * (-1 if other.enemy else 1)
            worth += known.threat + known.exposure if summoned and summoned.concentration_id == id else 0
            worth += known.threat / 2 * sum(each.concentration_id == id for each in entity.learned)
        zones = (
            (x for x in zones_of(self.fight) if x.payload.concentration_id == id)
            if self.fight.encounter.zones
            else ()
        )
        return worth + self.me.known.threat * sum(len(each.inside) for each in zones)

    def _base_actions(self, best: float) -> Iterator[Option]:
        """Searching, hiding for an ambush, and drawing a better weapon."""
        outlook, fight, actor, known = self.outlook, self.fight, self.actor, self.me.known
        if pool := self._payer(self.structure.prices[ActionKind.OTHER]):
            spare = pool not in MAIN_POOLS
            hidden = [x for x in outlook.enemies if x not in outlook.targets]
            if any(each.place is None or sees(fight, actor, each.place) for each in hidden):
                yield Option(
                    known.threat / 2 if not outlook.targets else LEAST_WORTH, spare, BaseAction.SEARCH
                )
            if known.ambushes and not actor.hiding and self._can_hide():
                cards = (
                    x for x in known.cards if x.ambushes and not why_action_spent(self.me.entity, x.action)
                )
                gain = max((each.strength for each in cards), default=0) - (0 if spare else best)
                if gain >= 2 * LEAST_WORTH and (self.spent or not spare):
                    yield Option(gain / 2, spare, BaseAction.HIDE)
        for id, card in known.spare_weapons:
            stranded = outlook.targets and all(
                fight.rise(actor, x.combatant) > known.staple.reach for x in outlook.targets
            )
            gain = (
                card.strength
                if stranded and card.reach > known.staple.reach
                else card.strength - known.staple.strength
            )
            option = option_for(fight, actor, f"switch/{id}") if gain >= 2 * LEAST_WORTH else None
            if option and (pool := self._payer(self.structure.prices[option.kind])) and not self.spent:
                yield Option(gain * HORIZON * outlook.time_left, pool not in MAIN_POOLS, option.action.key)

    def _can_hide(self) -> bool:
        enemies = self.outlook.enemies
        return not any(in_plain_view(self.fight, self.actor, each.combatant) for each in enemies)

    def _escapes(self) -> Iterator[Choice]:
        """What is worth the main action: getting rid of a bomb, or getting away."""
        outlook, fight, actor = self.outlook, self.fight, self.actor
        if fight.encounter.bombs and (depth := dangers(outlook).get(actor.square or (-1, -1), 0)):
            for bomb in bombs_beside(fight, actor):
                blast = area_of(bomb)
                radius = blast.area.length + 1 if blast else 1
                for place in (x.place for x in outlook.targets if x.place):
                    clear = all(x.place is None or x.place.gap(place) > radius for x in outlook.allies)
                    if clear and not throwing_on(fight, actor.id, bomb.id, place[:2]).problems:
                        yield Choice(actor.id, square=place[:2], bomb_id=bomb.id)
            due = any(each.goes_off <= fight.encounter.round for each in fight.encounter.bombs)
            if due and depth > self.stride and not provokes(outlook):
                yield from filter(None, [away(outlook, allowance(fight, actor))])
        # With no Step, leaving takes the action. That pays for one who can go on shooting.
        if (
            outlook.falls_back
            and self.me.known.shot
            and self.stride > 1
            and provokes(outlook)
            and not self._slip
        ):
            yield _declared(actor, "Disengage")

    def _blinks(self) -> Iterator[Choice]:
        """Teleports: away when it falls back, and otherwise to an enemy too far off to strike."""
        outlook = self.outlook
        for card in (each for each in self.hand.teleports if each in self.ready):
            nearest = min(outlook.targets, key=attrgetter("gap"), default=None)
            if outlook.falls_back:
                yield from filter(None, [blink(outlook, card, None)] if outlook.threats else [])
            elif nearest and nearest.gap > self.me.known.staple.reach + max(1, self.stride):
                yield from filter(None, [blink(outlook, card, nearest)])

    @property
    def _slip(self) -> Card | None:
        """A card at hand that lets it walk past enemies."""
        return next((each for each in self.hand.slips if each in self.ready), None)

    def _retreat(self) -> Iterator[Choice]:
        outlook, squares = self.outlook, self.stride if self.spent else allowance(self.fight, self.actor)
        if squares > 1 and provokes(outlook):
            if (card := self._slip) and away(outlook, squares):
                yield _declared(self.actor, card.action.key)
            squares = int(has_step(self.fight, self.actor) and not self.actor.squares_left)
        yield from filter(None, [away(outlook, squares)])

    def _closing_in(self) -> Iterator[Choice]:
        outlook, known = self.outlook, self.me.known
        nearest = sorted((x for x in outlook.targets or outlook.enemies if x.place), key=attrgetter("gap"))
        # One who shoots nearly as well as it strikes, or is badly hurt, goes only until it has a shot.
        shoots = known.shot and (outlook.falls_back or 2 * known.shot.strength > known.staple.strength)
        reach = known.shot.reach if known.shot and shoots else known.staple.reach
        if not nearest or (self.spent and self._in_reach(Option(0, False, "", nearest[0], None, reach))):
            return
        squares = self.actor.squares_left if self.spent else allowance(self.fight, self.actor)
        # Once it has set out, it does not turn aside for another.
        for other in nearest[: 1 if has_moved(outlook) else MOST_APPROACHED]:
            yield from filter(None, [towards(outlook, other, reach, squares)])
