"""Carrying out what is waiting, last in, first out, until someone has an answer to give."""

from contextlib import suppress
from dataclasses import replace

from tdgs_desktop.rules.characters.checks import Result
from tdgs_desktop.rules.characters.conditions import end_concentration, end_on
from tdgs_desktop.rules.characters.equipment import use_up
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Declaration, Guarding
from tdgs_desktop.rules.combat.encounter import Phase, Waiting
from tdgs_desktop.rules.combat.fight import Fight, change_combatant, change_encounter, enter
from tdgs_desktop.rules.combat.offers import offers, present
from tdgs_desktop.rules.combat.options import Option, option_for
from tdgs_desktop.rules.combat.quoting import prepare, targets_of
from tdgs_desktop.rules.combat.resolving import resolve
from tdgs_desktop.rules.combat.restraints import restraints
from tdgs_desktop.rules.combat.routes import walk
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.library.entries import Ending
from tdgs_desktop.rules.library.outcomes import Bestow, Guard, Inflict, Negate
from tdgs_desktop.rules.library.scaling import at_level
from tdgs_desktop.rules.library.use import Trigger
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.time import Pool
from tdgs_desktop.rules.turns.concentrating import start_concentration
from tdgs_desktop.rules.turns.costs import main_action_spent
from tdgs_desktop.rules.turns.rounds import begin_action_phase, end_turn
from tdgs_desktop.rules.turns.structure import Kind


def push(draft: Draft, encounter_id: Id, *waiting: Waiting) -> None:
    """The first one given resolves first."""
    before = draft.campaign.encounters[encounter_id].waiting
    change_encounter(draft, encounter_id, waiting=(*before, *reversed(waiting)), trace=None)
    proceed(draft, encounter_id)


def change_top(draft: Draft, encounter_id: Id, top: Waiting) -> None:
    change_encounter(
        draft, encounter_id, waiting=(*draft.campaign.encounters[encounter_id].waiting[:-1], top)
    )


def proceed(draft: Draft, encounter_id: Id) -> None:
    while (fight := enter(draft, encounter_id)).encounter.waiting:
        if offers(fight):
            return
        *rest, top = fight.encounter.waiting
        change_encounter(draft, encounter_id, waiting=tuple(rest))
        if top.mover_id:
            _walk_on(draft, enter(draft, encounter_id), top.mover_id, top)
        else:
            _carry_out(draft, encounter_id, top)
    encounter = fight.encounter
    if encounter.phase is Phase.INSTANT and encounter.instants_closed:
        begin_action_phase(draft, encounter_id)
    elif encounter.brisk and encounter.active and all(_done(fight, id) for id in encounter.active):
        end_turn(draft, encounter_id)


def _done(fight: Fight, id: Id) -> bool:
    combatant = fight.combatant(id)
    return fight.entity(combatant).down or (main_action_spent(fight, combatant) and not combatant.stride)


def _walk_on(draft: Draft, fight: Fight, mover_id: Id, stretch: Waiting) -> None:
    if mover_id in fight.encounter.members:
        stopped = restraints(fight, fight.combatant(mover_id), Kind.MOVE) if stretch.threats else []
        if not stopped:
            walk(draft, mover_id, stretch.squares)
            return
    rest = tuple(each for each in fight.encounter.waiting if each.mover_id != mover_id)
    change_encounter(draft, fight.encounter.id, waiting=rest)


def _carry_out(draft: Draft, encounter_id: Id, waiting: Waiting) -> None:
    going = [each for each in waiting.declarations if _goes_ahead(draft, encounter_id, waiting, each)]
    going = [_concentrating(draft, encounter_id, each) for each in going]
    fight = enter(draft, encounter_id)
    prepared = [prepare(fight, each) for each in going]
    usual = [attempt for option, attempt in prepared if option.handler is None]
    results = iter(resolve(draft, usual))
    for option, attempt in prepared:
        was_rolled = attempt.use.rolled
        if option.handler:
            plan = option.handler(attempt)
            plan.carry_out(draft)
            was_rolled = was_rolled or bool(plan.chance)
        else:
            rolled = next(results)
            if attempt.strikes and not rolled:
                _give_back(draft, attempt, waiting.paid.get(attempt.actor.id))
                continue
            if waiting.answers and all(each is None or each.success for each in rolled):
                _apply_answer(draft, attempt, waiting.answers)
            _note_first_rolls(draft, attempt, rolled)
        if was_rolled and attempt.actor.helped_by:
            change_combatant(draft, attempt.actor.id, helped_by=None)
        _afterwards(draft, option, attempt)


def _give_back(draft: Draft, attempt: Attempt, pool: Pool | None) -> None:
    used = draft.campaign.combatants[attempt.actor.id].used
    if pool and used.get(pool):
        change_combatant(draft, attempt.actor.id, used=used | {pool: used[pool] - 1})
    draft.log(f"{attempt.entity.name} holds back, as the target has fallen.", involves=[attempt.entity.id])


def _goes_ahead(draft: Draft, encounter_id: Id, waiting: Waiting, declaration: Declaration) -> bool:
    fight = enter(draft, encounter_id)
    if declaration.actor_id not in fight.encounter.members:
        return False
    actor = fight.combatant(declaration.actor_id)
    option, entity = option_for(fight, actor, declaration.deed_key), fight.entity(actor)
    # One who was already down when the GM let the deed be done anyway has not been stopped by an answer.
    felled = entity.down and not draft.anyway
    if option and present(fight, declaration) and actor.id not in waiting.negated and not felled:
        if option.handler is None:
            return True
        with suppress(Refusal):  # What it was aimed at may have changed while it waited.
            return bool(option.handler(prepare(fight, declaration)[1]))
    draft.log(
        f"{entity.name}’s {option.deed.name if option else 'deed'} comes to nothing.", involves=[entity.id]
    )
    if option:
        _consume(draft, entity.id, option)
    return False


def _concentrating(draft: Draft, encounter_id: Id, declaration: Declaration) -> Declaration:
    fight = enter(draft, encounter_id)
    option = option_for(fight, fight.combatant(declaration.actor_id), declaration.deed_key)
    if option is None or not option.deed.use.concentration:
        return declaration
    return replace(
        declaration, concentration_id=start_concentration(draft, declaration.actor_id, option.deed.name)
    )


def _apply_answer(draft: Draft, attempt: Attempt, against: Id) -> None:
    fight = enter(draft, attempt.actor.encounter_id)
    if not fight.encounter.waiting:
        return
    top, level = fight.encounter.waiting[-1], attempt.deed.held.level if attempt.deed.held else 1
    for outcome in attempt.use.outcomes:
        if isinstance(outcome, Negate):
            top = replace(top, negated=(*top.negated, against))
        elif isinstance(outcome, Guard):
            defence = at_level(outcome.defence, outcome.by_level, level)
            percent = outcome.percent + outcome.percent_per_level * level
            declarations = []
            for each in top.declarations:
                if each.actor_id == against:
                    for_ally = attempt.use.trigger is Trigger.ALLY_ATTACKED
                    shielded = each.aim.targets if for_ally else (attempt.actor.id,)
                    guards = (Guarding(id, attempt.deed.name, defence, percent) for id in shielded)
                    each = replace(each, guards=(*each.guards, *guards))
                declarations.append(each)
            top = replace(top, declarations=tuple(declarations))
    change_top(draft, fight.encounter.id, top)


def _note_first_rolls(draft: Draft, attempt: Attempt, results: list[Result | None]) -> None:
    """XP is reckoned from a character's first roll against each foe."""
    faced = draft.campaign.combatants[attempt.actor.id].faced
    first = {
        strike.target.id: result.check.advantage
        for strike, result in zip(attempt.strikes, results, strict=False)
        if result and strike.target and strike.target.id not in faced
    }
    if first and attempt.entity.is_player:
        change_combatant(draft, attempt.actor.id, faced=faced | first)


def _afterwards(draft: Draft, option: Option, attempt: Attempt) -> None:
    actor, use, entity_id = attempt.actor, attempt.use, attempt.entity.id
    if attempt.deed.text and not (attempt.deed.item and use.outcomes):  # There it is only a description.
        draft.log(
            f"{attempt.deed.name}: {attempt.deed.text}", topic=Topic.NOTE, involves=[entity_id], secret=True
        )
    _consume(draft, entity_id, option)
    if attempt.harmful and targets_of(attempt):
        end_on(draft, entity_id, Ending.ATTACKING)
        if actor.hiding:
            change_combatant(draft, actor.id, hiding=False)
    held = attempt.declaration.concentration_id
    if (
        held
        and any(isinstance(each, Inflict | Bestow) for each in use.outcomes)
        and not _keeps_up(draft, attempt, held)
    ):
        end_concentration(draft, entity_id, held)


def _keeps_up(draft: Draft, attempt: Attempt, concentration_id: Id) -> bool:
    entities = (draft.entity(each.entity_id) for each in attempt.fight.combatants)
    return any(
        any(x.concentration_id == concentration_id for x in each.conditions)
        or any(x.concentration_id == concentration_id for x in each.learned)
        for each in entities
    )


def _consume(draft: Draft, entity_id: Id, option: Option) -> None:
    if option.deed.item and option.deed.item.consumable and option.deed.possession_id:
        use_up(draft, entity_id, option.deed.possession_id)
