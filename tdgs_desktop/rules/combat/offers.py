"""Who may answer the deed or move that is waiting, and with what."""

from collections.abc import Iterator
from dataclasses import dataclass

from tdgs_desktop.rules.base_actions import BaseAction
from tdgs_desktop.rules.characters.deeds import deeds_of, deeds_timed
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Aim, Declaration
from tdgs_desktop.rules.combat.encounter import Combatant, Waiting
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.options import DODGE, Option, harms, option_for
from tdgs_desktop.rules.combat.quoting import prepare, quote, targets_of
from tdgs_desktop.rules.library.use import Range, Trigger
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.stats import MENTAL_STATS
from tdgs_desktop.rules.time import Timing
from tdgs_desktop.rules.turns.costs import Bill
from tdgs_desktop.rules.turns.structure import Kind

_CLOSE = (Range.MELEE, Range.REACH)


@dataclass(frozen=True)
class Offer:
    declaration: Declaration  # The answer, aimed at whoever it answers.
    name: str
    kind: Kind
    bill: Bill

    @property
    def against(self) -> Id:
        return self.declaration.aim.targets[0]


def offers(fight: Fight) -> list[Offer]:
    """Only what fits the moment and can be paid for."""
    waiting = fight.encounter.waiting[-1] if fight.encounter.waiting else None
    if waiting is None or waiting.declined or not fight.encounter.running:
        return []
    found = _opportunities(fight, waiting) if waiting.mover_id else _interrupts(fight, waiting)
    return [each for each in found if (each.declaration.actor_id, each.against) not in waiting.answered]


def opportunity_attacks(fight: Fight, enemy: Combatant, mover: Combatant) -> Iterator[Offer]:
    weapons = [
        x for x in deeds_of(fight.sheet(enemy)).values() if x.is_weapon and x.use.action is BaseAction.MELEE
    ]
    for deed in weapons[:-1] or weapons:  # The last is bare hands, which only the unarmed are offered.
        if offer := _offer(fight, enemy, Option(deed, Kind.HARM), mover, Kind.OPPORTUNITY):
            yield offer


def _opportunities(fight: Fight, waiting: Waiting) -> Iterator[Offer]:
    members = fight.encounter.members
    if waiting.mover_id in members and not fight.entity(mover := fight.combatant(waiting.mover_id)).down:
        for enemy in (fight.combatant(id) for id in waiting.threats if id in members):
            for offer in opportunity_attacks(fight, enemy, mover) if enemy.asked else ():
                if not prepare(fight, offer.declaration)[1].problems:
                    yield offer


def _interrupts(fight: Fight, waiting: Waiting) -> Iterator[Offer]:
    trained = [x for x in fight.combatants if x.asked and deeds_timed(fight.sheet(x), Timing.INTERRUPT)]
    for declaration in waiting.declarations:
        if declaration.actor_id in waiting.negated or not present(fight, declaration):
            continue
        try:
            attempt = prepare(fight, declaration)[1]
        except Refusal:
            continue
        attacked = targets_of(attempt) if harms(fight.campaign, attempt.use) and attempt.use.rolled else []
        attacked = [each for each in attacked if each.id != attempt.actor.id]
        for each in trained:
            for deed in deeds_timed(fight.sheet(each), Timing.INTERRUPT):
                if _triggers(deed.use.trigger, attempt, each, attacked, waiting.is_answer):
                    offer = _offer(fight, each, Option(deed, Kind.INTERRUPT), attempt.actor, Kind.INTERRUPT)
                    if offer and (
                        deed.use.range is Range.SELF or not prepare(fight, offer.declaration)[1].problems
                    ):
                        yield offer
        if attempt.use.theirs and attempt.use.theirs not in MENTAL_STATS and not waiting.is_answer:
            for each in attacked:
                dodge = option_for(fight, each, DODGE) if each.asked else None
                if dodge and (offer := _offer(fight, each, dodge, attempt.actor, Kind.INTERRUPT)):
                    yield offer


def present(fight: Fight, declaration: Declaration) -> bool:
    return all(id in fight.encounter.members for id in (declaration.actor_id, *declaration.aim.targets))


def _triggers(
    trigger: Trigger, attempt: Attempt, watcher: Combatant, attacked: list[Combatant], is_answer: bool
) -> bool:
    if trigger is Trigger.SPELL:
        return attempt.deed.is_spell and watcher.side.hostile_to(attempt.actor.side)
    # An area can be stopped as it is cast, but not parried as it lands. Nor is a parry parried.
    if attempt.use.area or watcher.id == attempt.actor.id or (is_answer and not attempt.deed.parts):
        return False
    if trigger is Trigger.ALLY_ATTACKED:
        return any(each.side is watcher.side for each in attacked)
    close = attempt.use.range in _CLOSE
    fits = {Trigger.MELEE: close, Trigger.RANGED: not close}.get(trigger, True)
    return fits and attempt.use.theirs not in MENTAL_STATS and watcher in attacked


def _offer(fight: Fight, answerer: Combatant, option: Option, against: Combatant, kind: Kind) -> Offer | None:
    price = quote(fight, answerer, option, [against.entity_id], kind)
    declaration = Declaration(answerer.id, option.deed.key, Aim(targets=(against.id,)))
    return None if price.problems else Offer(declaration, option.deed.name, kind, price.bill)
