"""Declaring deeds, answering them, and moving the fight on."""

from dataclasses import replace

from tdgs_desktop.rules.characters.cooldowns import spend_use
from tdgs_desktop.rules.combat.agenda import change_top, proceed, push
from tdgs_desktop.rules.combat.bombs import throw_on
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.encounter import Phase, Waiting
from tdgs_desktop.rules.combat.fight import Fight, change_combatant, change_encounter, enter, fight_of
from tdgs_desktop.rules.combat.offers import Offer, offers
from tdgs_desktop.rules.combat.options import Option, option_for
from tdgs_desktop.rules.combat.quoting import is_readied, prepare, quote, targets_of
from tdgs_desktop.rules.combat.restraints import restraints
from tdgs_desktop.rules.dice.rolling import COIN
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.grid.squares import Square
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.time import Pool
from tdgs_desktop.rules.turns.costs import INSTANTS, Bill, bill, pay
from tdgs_desktop.rules.turns.rounds import end_turn, start_fight
from tdgs_desktop.rules.turns.structure import Kind

MOST_RECENT = 3


def objections(fight: Fight, declaration: Declaration, kind: Kind | None = None) -> list[str]:
    """Every reason against it. The GM may overrule them all."""
    return _judged(fight, declaration, kind)[2]


def act(draft: Draft, *declarations: Declaration, kind: Kind | None = None) -> None:
    """One deed, or the same moment's deeds of several. `kind` is for an opportunity attack without a map."""
    encounter_id, labels, now = fight_of(draft, declarations[0].actor_id).encounter.id, [], []
    paid: dict[Id, Pool] = {}
    for declaration in declarations:
        fight = enter(draft, encounter_id)
        actor = fight.combatant(declaration.actor_id)
        if not is_readied(fight, actor, declaration.deed_key):
            require_nothing_waiting(fight)
        option, charge, reasons = _judged(fight, declaration, kind)
        draft.object_to(*reasons)
        _charge(draft, fight, declaration, option, charge)
        labels.append(option.deed.name)
        paid |= {actor.id: charge.paid_from} if charge.paid_from else {}
        if option.kind in INSTANTS and fight.encounter.phase is Phase.INSTANT:
            change_encounter(draft, encounter_id, instants=(*fight.encounter.instants, declaration))
            draft.log(f"{fight.name(actor)} declares {option.deed.name}.", involves=[actor.entity_id])
        else:
            now.append(declaration)
    if now:
        push(draft, encounter_id, Waiting(labels[0], tuple(now), paid))


def answer(draft: Draft, offer: Offer) -> None:
    declaration = offer.declaration
    fight = fight_of(draft, declaration.actor_id)
    option = option_for(fight, fight.combatant(declaration.actor_id), declaration.deed_key)
    if option is None or offer not in offers(fight):
        raise Refusal("The moment for that has passed.")
    top = fight.encounter.waiting[-1]
    change_top(
        draft,
        fight.encounter.id,
        replace(top, answered=(*top.answered, (declaration.actor_id, offer.against))),
    )
    _charge(draft, fight, declaration, option, offer.bill)
    if offer.kind is Kind.OPPORTUNITY:
        actor = fight.combatant(declaration.actor_id)
        draft.log(f"{fight.name(actor)} takes an opportunity attack.", involves=[actor.entity_id])
    push(
        draft,
        fight.encounter.id,
        Waiting(offer.name, (declaration,), answers=offer.against if offer.kind is Kind.INTERRUPT else None),
    )


def answer_all(draft: Draft, encounter_id: Id) -> None:
    """Every opportunity attack that a move invites, each with the first weapon offered."""
    while (found := offers(enter(draft, encounter_id))) and found[0].kind is Kind.OPPORTUNITY:
        answer(draft, found[0])


def decline(draft: Draft, encounter_id: Id) -> None:
    """Nobody else answers, and what was waiting goes ahead."""
    if waiting := enter(draft, encounter_id).encounter.waiting:
        change_top(draft, encounter_id, replace(waiting[-1], declined=True))
    proceed(draft, encounter_id)


def advance(draft: Draft, encounter_id: Id) -> None:
    """The one button: begin, let it go ahead, resolve the Instants, or end the turn."""
    fight = enter(draft, encounter_id)
    if not fight.encounter.running:
        start_fight(draft, encounter_id)
    elif fight.encounter.waiting:
        decline(draft, encounter_id)
    elif fight.encounter.phase is Phase.INSTANT:
        _resolve_instants(draft, fight)
    else:
        if fight.encounter.trace:
            change_encounter(draft, encounter_id, trace=None)
        end_turn(draft, encounter_id)


def throw_bomb(draft: Draft, combatant_id: Id, bomb_id: Id, square: Square) -> None:
    fight = fight_of(draft, combatant_id)
    require_nothing_waiting(fight)
    combatant = fight.combatant(combatant_id)
    charge = bill(fight, combatant, Kind.HARM)
    draft.object_to(*restraints(fight, combatant, Kind.HARM), *charge.problems)
    pay(draft, fight, combatant, charge)
    throw_on(draft, combatant_id, bomb_id, square)


def require_nothing_waiting(fight: Fight) -> None:
    if fight.encounter.waiting:
        raise Refusal(f"{fight.encounter.waiting[-1].label} is waiting for an answer. Settle that first.")


def _judged(fight: Fight, declaration: Declaration, kind: Kind | None) -> tuple[Option, Bill, list[str]]:
    option, attempt = prepare(fight, declaration)
    if option.handler:
        option.handler(attempt)  # It refuses what cannot even be tried, before anything is paid.
    price = quote(fight, attempt.actor, option, [each.entity_id for each in targets_of(attempt)], kind)
    reasons = [*price.problems, *attempt.problems]
    if option.kind is Kind.INTERRUPT and fight.encounter.running:
        reasons.append(f"{option.deed.name} is offered at its moment: {option.deed.use.trigger.lower()}.")
    return option, price.bill, reasons


def _charge(draft: Draft, fight: Fight, declaration: Declaration, option: Option, charge: Bill) -> None:
    actor, key = fight.combatant(declaration.actor_id), declaration.deed_key
    pay(draft, fight, actor, charge)
    if option.deed.held:
        spend_use(draft, actor.entity_id, option.deed.held)
    if is_readied(fight, actor, key):
        change_combatant(draft, actor.id, readied=None)
    if option.group and key not in actor.recent:
        change_combatant(draft, actor.id, recent=(key, *actor.recent)[:MOST_RECENT])


def _resolve_instants(draft: Draft, fight: Fight) -> None:
    """The fastest Instant first, whoever uses it; then Luck; then a coin."""
    ranked = []
    for declaration in fight.encounter.instants:
        actor = fight.campaign.combatants.get(declaration.actor_id)
        if actor and (option := option_for(fight, actor, declaration.deed_key)):
            sheet, speed = fight.sheet(actor), option.deed.use.instant_ref
            speed = sheet.apparent(Stat.REF).total if speed is None else speed
            coins = draft.dice.roll_all([COIN] * 8)  # Enough flips that a tie in all of them does not matter.
            ranked.append(((speed, sheet.luck, coins), Waiting(option.deed.name, (declaration,))))
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    change_encounter(draft, fight.encounter.id, instants_closed=True)
    push(draft, fight.encounter.id, *(waiting for _, waiting in ranked))
