"""Declaring actions, answering them, and moving the fight on."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.cooldowns import spend_action
from tdgs_desktop.rules.combat.actions.availability import (
    availability,
    imperilled,
    is_readied,
    prepare,
    restrictions_on,
)
from tdgs_desktop.rules.combat.actions.hiding import give_away
from tdgs_desktop.rules.combat.actions.options import ActionOption, option_for
from tdgs_desktop.rules.combat.actions.reactions import ReactionOffer, offers
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.bombs import throw_on, throwing_on
from tdgs_desktop.rules.combat.costs.paying import INSTANTS, Cost, cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.action_stack import change_top, proceed, push
from tdgs_desktop.rules.combat.turns.rounds import end_turn, start_fight
from tdgs_desktop.rules.combat.turns.triggers import drop_prompts
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import COIN
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import PendingAction, Phase
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent

MOST_RECENT = 3


def objections(fight: Fight, declaration: Declaration, kind: ActionKind | None = None) -> list[str]:
    """Every reason against a declaration. The GM may overrule them all."""
    return _judged(fight, declaration, kind)[-1]


def act(draft: Draft, *declarations: Declaration, kind: ActionKind | None = None) -> None:
    """Declares an action, or several at one moment. `kind` is for an opportunity attack without a map."""
    encounter_id, labels, now = draft.campaign.combatants.need(declarations[0].actor_id).encounter_id, [], []
    paid: dict[Id, Pool] = {}
    for declaration in declarations:
        fight = open_fight(draft, encounter_id)
        actor = fight.combatant(declaration.actor_id)
        if fight.encounter.pending and not is_readied(fight, actor, declaration.action_key):
            require_nothing_pending(fight)
        option, attempt, cost, reasons = _judged(fight, declaration, kind)
        draft.refuse_unless_overridden(*reasons)
        if draft.anyway:
            declaration = replace(declaration, overruled=tuple(restrictions_on(fight, declaration, option)))
        _charge(draft, fight, declaration, option, cost)
        labels.append(option.action.name)
        paid |= {actor.id: cost.paid_from} if cost.paid_from else {}
        if option.kind in INSTANTS and fight.encounter.phase is Phase.INSTANT:
            change_encounter(draft, encounter_id, instants=(*fight.encounter.instants, declaration))
            draft.log(SimpleEvent(EventKind.DECLARED, fight.ref(actor), name=option.action.name))
        else:
            now.append(declaration)
    if now:
        push(draft, encounter_id, PendingAction(labels[0], tuple(now), paid), judged=(option, attempt))


def answer(draft: Draft, offer: ReactionOffer) -> None:
    declaration = offer.declaration
    fight = fight_of(draft, declaration.actor_id)
    option = option_for(fight, fight.combatant(declaration.actor_id), declaration.action_key)
    if option is None or offer not in offers(fight):
        raise Refusal("The moment for that has passed.")
    top = fight.encounter.pending[-1]
    change_top(
        draft,
        fight.encounter.id,
        replace(top, answered=(*top.answered, (declaration.actor_id, offer.against))),
    )
    _charge(draft, fight, declaration, option, offer.cost)
    if offer.kind is ActionKind.OPPORTUNITY:
        actor = fight.combatant(declaration.actor_id)
        draft.log(SimpleEvent(EventKind.OPPORTUNITY_ATTACK, fight.ref(actor)))
    push(
        draft,
        fight.encounter.id,
        PendingAction(
            offer.name, (declaration,), answers=offer.against if offer.kind is ActionKind.INTERRUPT else None
        ),
    )


def answer_all(draft: Draft, encounter_id: Id) -> None:
    """Takes every opportunity attack that a move invites, each with the first weapon offered."""
    while (found := offers(open_fight(draft, encounter_id))) and found[0].kind is ActionKind.OPPORTUNITY:
        answer(draft, found[0])


def decline(draft: Draft, encounter_id: Id) -> None:
    """Lets the pending action go ahead with no more reactions."""
    if pending := open_fight(draft, encounter_id).encounter.pending:
        change_top(draft, encounter_id, replace(pending[-1], declined=True))
    proceed(draft, encounter_id)


def advance(draft: Draft, encounter_id: Id) -> None:
    """Moves the fight on: begins it, declines reactions, resolves the Instants, or ends the turn."""
    fight = open_fight(draft, encounter_id)
    if not fight.encounter.pending:
        drop_prompts(draft, fight)
    if not fight.encounter.running:
        start_fight(draft, encounter_id)
    elif fight.encounter.pending:
        decline(draft, encounter_id)
    elif fight.encounter.phase is Phase.INSTANT:
        _resolve_instants(draft, fight)
    else:
        if fight.encounter.trace:
            change_encounter(draft, encounter_id, trace=None)
        end_turn(draft, encounter_id)


def throw_bomb(draft: Draft, combatant_id: Id, bomb_id: Id, square: Square) -> None:
    fight = fight_of(draft, combatant_id)
    require_nothing_pending(fight)
    combatant = fight.combatant(combatant_id)
    cost = cost_of(fight, combatant, ActionKind.HARM)
    caught = [each.entity_id for each in imperilled(throwing_on(fight, combatant_id, bomb_id, square))]
    forbidden = restrictions(fight, combatant, ActionKind.HARM, targets=caught)
    draft.refuse_unless_overridden(*forbidden.values(), *cost.problems)
    pay(draft, fight, combatant, cost)
    throw_on(draft, combatant_id, bomb_id, square)
    give_away(draft, combatant, attacking=True)


def require_nothing_pending(fight: Fight) -> None:
    if fight.encounter.pending:
        raise Refusal(f"{fight.encounter.pending[-1].label} is waiting for an answer. Settle that first.")


def _judged(
    fight: Fight, declaration: Declaration, kind: ActionKind | None
) -> tuple[ActionOption, ActionAttempt, Cost, list[str]]:
    option, attempt = prepare(fight, declaration)
    if option.handler:
        option.handler(attempt)  # It refuses what cannot even be tried, before anything is paid.
    targets = [each.target.entity_id for each in attempt.target_rolls if each.target]
    price = availability(fight, attempt.actor, option, targets, kind)
    forbidden = restrictions_on(fight, declaration, option).values() if attempt.sheet.hindered else ()
    reasons = list(dict.fromkeys((*price.problems, *forbidden, *attempt.problems)))
    if option.kind is ActionKind.INTERRUPT and fight.encounter.running:
        reasons.append(f"{option.action.name} is offered at its moment: {option.action.use.trigger.lower()}.")
    return option, attempt, price.cost, reasons


def _charge(draft: Draft, fight: Fight, declaration: Declaration, option: ActionOption, cost: Cost) -> None:
    actor, key = fight.combatant(declaration.actor_id), declaration.action_key
    pay(draft, fight, actor, cost)
    spend_action(draft, actor.entity_id, option.action)
    if option.kind in INSTANTS and option.action.held and fight.encounter.running:
        rounds = actor.instant_rounds | {option.action.held.ability.id: fight.encounter.round}
        change_combatant(draft, actor.id, instant_rounds=rounds)
    if is_readied(fight, actor, key):
        change_combatant(draft, actor.id, readied=None)
    if option.group and key not in actor.recent:
        change_combatant(draft, actor.id, recent=(key, *actor.recent)[:MOST_RECENT])


def _resolve_instants(draft: Draft, fight: Fight) -> None:
    """Resolves the declared Instants: the fastest first, then by Luck, then by a coin."""
    ranked = []
    for declaration in fight.encounter.instants:
        actor = fight.campaign.combatants.get(declaration.actor_id)
        if actor and (option := option_for(fight, actor, declaration.action_key)):
            sheet, speed = fight.sheet(actor), option.action.use.instant_ref
            speed = sheet.apparent(Stat.REF).total if speed is None else speed
            tie_breaks = draft.dice.roll_all(
                [COIN] * 8
            )  # Enough flips that a tie in all of them does not matter.
            ranked.append(
                ((speed, sheet.luck, tie_breaks), PendingAction(option.action.name, (declaration,)))
            )
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    change_encounter(draft, fight.encounter.id, instants_closed=True)
    push(draft, fight.encounter.id, *(pending for _, pending in ranked))
