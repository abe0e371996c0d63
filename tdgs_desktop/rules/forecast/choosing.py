"""What a creature does next, and which reaction is taken. Nothing here changes the fight."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import sees
from tdgs_desktop.rules.combat.actions.options import option_for, urgent_options
from tdgs_desktop.rules.combat.actions.reactions import ReactionOffer
from tdgs_desktop.rules.combat.attacks.bombs import area_of, bombs_beside, throwing_on
from tdgs_desktop.rules.combat.costs.paying import main_action_spent
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.moving import allowance, has_step
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.engine.due_triggers import triggers_of
from tdgs_desktop.rules.forecast.assessment import BADLY_HURT, Assessment
from tdgs_desktop.rules.forecast.movement import (
    away,
    by_teleport,
    dangers,
    fly_up,
    has_moved,
    provokes,
    to_the_flank,
    towards,
)
from tdgs_desktop.rules.forecast.options import Option, OptionFinder
from tdgs_desktop.rules.forecast.priced_cards import priced_cards
from tdgs_desktop.rules.forecast.repertoire import MAIN_POOLS, Card, repertoire
from tdgs_desktop.rules.forecast.scoring import Scorer, Setting
from tdgs_desktop.rules.model.declaration import Aim, Declaration, TurnChoice
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entity import Prompt
from tdgs_desktop.rules.model.outcomes import Damage

MOST_APPROACHED = 3
_SCORE, _IS_SPARE = attrgetter("score"), attrgetter("spare")


def choices(fight: Fight, actor: Combatant) -> Iterator[TurnChoice]:
    """What it might do next, the best first. There is nothing once its turn is played out."""
    entity, sheet, encounter = fight.entity(actor), fight.sheet(actor), fight.encounter
    priced, spent = priced_cards(fight, sheet), main_action_spent(fight, actor)
    on_turn = actor.id in encounter.active
    if spent and on_turn and not priced.outlasts_main_action:
        if not encounter.map_id:
            return iter(())
        unsafe = encounter.bombs or encounter.zones or entity.hp <= BADLY_HURT * repertoire(sheet).most_hp
        if not (unsafe or actor.squares_left):
            return iter(())
    if entity.down or not (assessment := Assessment(fight, actor)).enemies:
        return iter(())
    return _Chooser(assessment, priced, spent).choices()


def reaction(fight: Fight, found: Sequence[ReactionOffer]) -> ReactionOffer | None:
    """The best of the reactions on offer. No defence is worth the main action of a turn to come."""
    found = [each for each in found if each.cost.paid_from not in MAIN_POOLS]
    found = [each for each in found if each.declaration.actor_id == found[0].declaration.actor_id]
    if len(found) < 2:
        return found[0] if found else None
    assessment = Assessment(fight, fight.combatant(found[0].declaration.actor_id))
    scorer = assessment.scorer(assessment.me)

    def score(offer: ReactionOffer) -> float:
        option = option_for(fight, assessment.actor, offer.declaration.action_key)
        if option is None:
            return 0
        card = Card(assessment.me.sheet, option.action)
        scorer.level = option.action.held.level if option.action.held else 1
        rest = sum(abs(scorer.outcome(each)) for each in card.use.outcomes if not isinstance(each, Damage))
        return card.strength + rest * (0.5 if card.use.rolled else 1)

    return max(found, key=score)


def takes_up(fight: Fight, combatant: Combatant, prompt: Prompt) -> bool:
    """Whether a trigger that asks first is fired. What only the GM can know is taken not to hold."""
    sheet = fight.sheet(combatant)
    trigger = triggers_of(sheet).get(prompt.key)
    scorer = Scorer(fight.campaign, fight.entity(combatant), sheet, Setting())
    return trigger is not None and not prompt.questions and scorer.triggered(trigger.effect) >= 0


def _declared(actor: Combatant, key: str, aim: Aim | None = None) -> TurnChoice:
    return TurnChoice(actor.id, Declaration(actor.id, key, aim or Aim()))


class _Chooser(OptionFinder):
    """Puts its options in order, among the moves that it might make."""

    def choices(self) -> Iterator[TurnChoice]:
        assessment, known = self.assessment, self.me.known
        if self.me.sheet.hindered and self.on_turn:
            free = (x for x in urgent_options(self.fight, self.actor) if x.kind is ActionKind.FREE)
            yield from (_declared(self.actor, each.action.key) for each in free)
        options = self.card_options()
        if not self.on_turn:
            yield from self._played(options)
            yield from self._teleports()
            return
        if self.me.entity.conditions or self.me.entity.concentrations:
            options += self.upkeep_options()
        if known.ambushes or known.spare_weapons or len(assessment.targets) < len(assessment.enemies):
            options += self.base_options(max((each.score for each in options), default=0))
        if not assessment.board:
            yield from self._played(options)
            if known.flies and (
                climb := fly_up(assessment, allowance(self.fight, self.actor) if self.spent else 0)
            ):
                yield climb
            return
        if not self.spent and (self.fight.encounter.bombs or assessment.falls_back):
            yield from self._escapes()
        if self.priced.teleports and (self.spent or not options or assessment.falls_back):
            yield from self._teleports()
        # Walking up to an enemy is worth about half an attack.
        lesser = []
        if not (self.spent or any(each.other and each.other.enemy for each in options)):
            lesser = [each for each in options if each.score < known.threat / 2 and not each.spare]
            options = [each for each in options if each not in lesser]
        yield from self._played(options)
        in_danger = self.actor.square in dangers(assessment)
        if (in_danger and self.spent) or (assessment.falls_back and assessment.threats):
            yield from self._retreat()
        if known.flies and self.spent and not (provokes(assessment) and self.free_squares > 1):
            yield from filter(None, [fly_up(assessment, self.free_squares)])
        if not self.spent or (self.actor.squares_left and not assessment.falls_back and not in_danger):
            yield from self._closing_in()
        if in_danger and not self.spent:
            yield from self._retreat()
        yield from self._played(lesser)

    def _played(self, options: list[Option]) -> Iterator[TurnChoice]:
        """The options in order, each as its declaration or as the move that it needs first."""
        assessment, actor = self.assessment, self.actor
        options.sort(key=_SCORE, reverse=True)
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
                        None, [towards(assessment, other, option.reach, self.free_squares, arriving=True)]
                    )
                continue
            if (
                other
                and other.enemy
                and self.free_squares
                and option.reach == 1
                and not assessment.falls_back
            ):
                yield from filter(None, [to_the_flank(assessment, other)])
            yield _declared(actor, option.key, option.aim or Aim((other.combatant.id,) if other else ()))

    def _in_reach(self, option: Option) -> bool:
        other = option.other
        if other is None or other is self.me or other.place is None:
            return True
        return other.gap <= option.reach and sees(self.fight, self.actor, other.place)

    def _escapes(self) -> Iterator[TurnChoice]:
        """What is worth the main action: getting rid of a bomb, or getting away."""
        assessment, fight, actor = self.assessment, self.fight, self.actor
        if fight.encounter.bombs and (depth := dangers(assessment).get(actor.square or (-1, -1), 0)):
            for bomb in bombs_beside(fight, actor):
                blast = area_of(bomb)
                radius = blast.area.length + 1 if blast else 1
                for place in (x.place for x in assessment.targets if x.place):
                    clear = all(x.place is None or x.place.gap(place) > radius for x in assessment.allies)
                    if clear and not throwing_on(fight, actor.id, bomb.id, place[:2]).problems:
                        yield TurnChoice(actor.id, square=place[:2], bomb_id=bomb.id)
            due = any(each.goes_off <= fight.encounter.round for each in fight.encounter.bombs)
            if due and depth > self.free_squares and not provokes(assessment):
                yield from filter(None, [away(assessment, allowance(fight, actor))])
        # With no Step, leaving takes the action. That pays for one who can go on shooting.
        if (
            assessment.falls_back
            and self.me.known.shot
            and self.free_squares > 1
            and provokes(assessment)
            and not self._slip
        ):
            yield _declared(actor, "Disengage")

    def _teleports(self) -> Iterator[TurnChoice]:
        """Teleports: away when it falls back, and otherwise to an enemy too far off to strike."""
        assessment = self.assessment
        for card in (each for each in self.priced.teleports if each in self.ready):
            nearest = min(assessment.targets, key=attrgetter("gap"), default=None)
            if assessment.falls_back:
                yield from filter(None, [by_teleport(assessment, card, None)] if assessment.threats else [])
            elif nearest and nearest.gap > self.me.known.main_attack.reach + max(1, self.free_squares):
                yield from filter(None, [by_teleport(assessment, card, nearest)])

    @property
    def _slip(self) -> Card | None:
        """A card at hand that lets it walk past enemies."""
        return next((each for each in self.priced.slips if each in self.ready), None)

    def _retreat(self) -> Iterator[TurnChoice]:
        assessment, squares = (
            self.assessment,
            self.free_squares if self.spent else allowance(self.fight, self.actor),
        )
        if squares > 1 and provokes(assessment):
            if (card := self._slip) and away(assessment, squares):
                yield _declared(self.actor, card.action.key)
            squares = int(has_step(self.fight, self.actor) and not self.actor.squares_left)
        yield from filter(None, [away(assessment, squares)])

    def _closing_in(self) -> Iterator[TurnChoice]:
        assessment, known = self.assessment, self.me.known
        nearest = sorted(
            (x for x in assessment.targets or assessment.enemies if x.place), key=attrgetter("gap")
        )
        # One who shoots nearly as well as it strikes, or is badly hurt, goes only until it has a shot.
        shoots = known.shot and (
            assessment.falls_back or 2 * known.shot.strength > known.main_attack.strength
        )
        reach = known.shot.reach if known.shot and shoots else known.main_attack.reach
        if not nearest or (self.spent and self._in_reach(Option(0, False, "", nearest[0], None, reach))):
            return
        squares = self.actor.squares_left if self.spent else allowance(self.fight, self.actor)
        # Once it has set out, it does not turn aside for another.
        for other in nearest[: 1 if has_moved(assessment) else MOST_APPROACHED]:
            yield from filter(None, [towards(assessment, other, reach, squares)])
