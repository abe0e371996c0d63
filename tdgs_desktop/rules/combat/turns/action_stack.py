"""Carrying out what is waiting, last in, first out, until someone has an answer to give."""

from contextlib import suppress
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.zones import zones_of
from tdgs_desktop.rules.characters.conditions import end_concentration
from tdgs_desktop.rules.characters.equipment import use_up
from tdgs_desktop.rules.characters.ties import keeps_up
from tdgs_desktop.rules.combat.actions.availability import prepare, restrictions_on
from tdgs_desktop.rules.combat.actions.hiding import give_away
from tdgs_desktop.rules.combat.actions.options import ActionOption, option_for
from tdgs_desktop.rules.combat.actions.reactions import may_be_answered, offers, present
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.combat.costs.concentrating import start_concentration
from tdgs_desktop.rules.combat.costs.paying import main_action_spent
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.flight import set_height
from tdgs_desktop.rules.combat.movement.walking import walk
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.combat.turns.rounds import begin_action_phase, end_turn
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.core.time import Pool
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, open_fight
from tdgs_desktop.rules.maps.placing import move_to_fit
from tdgs_desktop.rules.model.declaration import Declaration, RaisedDefence
from tdgs_desktop.rules.model.encounter import PendingAction, Phase
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.outcomes import Bestow, Guard, Inflict, Negate, Summon
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.model.use import Trigger
from tdgs_desktop.rules.sheet.actions import harms

Prepared = tuple[ActionOption, ActionAttempt]


def push(draft: Draft, encounter_id: Id, *pending: PendingAction, judged: Prepared | None = None) -> None:
    """Puts actions on the stack, and carries out all that nobody can react to. The first goes first.

    `judged` is the action as it was allowed, which saves working it out again.
    """
    fight = open_fight(draft, encounter_id)
    if len(pending) > 1 or not pending or fight.encounter.trace or may_be_answered(fight, pending[0]):
        stack = (*fight.encounter.pending, *reversed(pending))
        change_encounter(draft, encounter_id, pending=stack, trace=None)
        proceed(draft, encounter_id)
        return
    if judged and _stands_as_judged(fight, pending[0], *judged):
        _carry_out(draft, pending[0], [judged])
        apply_consequences(draft, encounter_id)
    else:
        _settle(draft, encounter_id, pending[0])
    proceed(draft, encounter_id, acted=not pending[0].mover_id)


def _stands_as_judged(
    fight: Fight, pending: PendingAction, option: ActionOption, attempt: ActionAttempt
) -> bool:
    """Whether paying for it changed only bookkeeping, which only a handler would read."""
    plain = option.handler is None and not attempt.use.concentration
    return plain and attempt.fight.lineup is fight.lineup and pending.declarations == (attempt.declaration,)


def change_top(draft: Draft, encounter_id: Id, top: PendingAction) -> None:
    change_encounter(
        draft, encounter_id, pending=(*draft.campaign.encounters[encounter_id].pending[:-1], top)
    )


def proceed(draft: Draft, encounter_id: Id, *, acted: bool = False) -> None:
    while (fight := open_fight(draft, encounter_id)).encounter.pending:
        if offers(fight):
            return
        if acted:  # A defence is then in force, and in the odds shown, while the attack's dice are due.
            draft.pause()
        *rest, top = fight.encounter.pending
        change_encounter(draft, encounter_id, pending=tuple(rest))
        _settle(draft, encounter_id, top)
        acted = acted or not top.mover_id
    encounter = fight.encounter
    if encounter.instants_closed and encounter.phase is Phase.INSTANT:
        begin_action_phase(draft, encounter_id)
    elif encounter.auto_end_turn and encounter.active and all(is_done(fight, id) for id in encounter.active):
        draft.pause()
        end_turn(draft, encounter_id)


def _settle(draft: Draft, encounter_id: Id, pending: PendingAction) -> None:
    if pending.mover_id:
        _walk_on(draft, open_fight(draft, encounter_id), pending.mover_id, pending)
    else:
        going = [each for each in pending.declarations if _goes_ahead(draft, encounter_id, pending, each)]
        going = [_concentrating(draft, encounter_id, each) for each in going]
        _carry_out(draft, pending, [prepare(open_fight(draft, encounter_id), each) for each in going])
    apply_consequences(draft, encounter_id)


def is_done(fight: Fight, id: Id) -> bool:
    combatant = fight.combatant(id)
    return fight.entity(combatant).down or (
        main_action_spent(fight, combatant) and not combatant.squares_left
    )


def _walk_on(draft: Draft, fight: Fight, mover_id: Id, stretch: PendingAction) -> None:
    if mover_id in fight.encounter.members:
        stopped = restrictions(fight, fight.combatant(mover_id), ActionKind.MOVE) if stretch.threats else {}
        if stopped.keys() <= set(stretch.overruled) and _walk_through_zones(draft, fight, mover_id, stretch):
            if stretch.height is not None:
                set_height(draft, mover_id, stretch.height)
            return
    rest = tuple(each for each in fight.encounter.pending if each.mover_id != mover_id)
    change_encounter(draft, fight.encounter.id, pending=rest)


def _walk_through_zones(draft: Draft, fight: Fight, mover_id: Id, stretch: PendingAction) -> bool:
    """Walks a stretch, pausing wherever a zone strikes, and says whether the mover got to its end."""
    size, start = fight.sheet(fight.combatant(mover_id)).width, 0
    striking = [zone.squares for zone in zones_of(fight) if zone.rules.outcomes or zone.rules.effects]
    for end, square in enumerate(stretch.squares[:-1] if striking else (), 1):
        if any(not each.isdisjoint(Footprint(*square, size).squares) for each in striking):
            if not walk(draft, mover_id, stretch.squares[start:end]):
                return False
            apply_consequences(draft, fight.encounter.id)
            fight, start = open_fight(draft, fight.encounter.id), end
            stopped = (
                restrictions(fight, fight.combatant(mover_id), ActionKind.MOVE).keys() - stretch.overruled
            )
            if stopped or mover_id not in fight.encounter.members:
                move_to_fit(draft, fight.encounter.id, [mover_id])  # It may have been passing an ally.
                return False
    return walk(draft, mover_id, stretch.squares[start:])


def _carry_out(draft: Draft, pending: PendingAction, prepared: list[Prepared]) -> None:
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
            if attempt.target_rolls and not rolled:
                _give_back(draft, attempt, pending.paid.get(attempt.actor.id))
                continue
            if pending.answers and all(each is None or each.success for each in rolled):
                _apply_answer(draft, attempt, pending.answers)
            _note_first_rolls(draft, attempt, rolled)
        if was_rolled and attempt.actor.helped_by:
            change_combatant(draft, attempt.actor.id, helped_by=None)
        _afterwards(draft, option, attempt)


def _give_back(draft: Draft, attempt: ActionAttempt, pool: Pool | None) -> None:
    used = draft.campaign.combatants[attempt.actor.id].used
    if pool and used.get(pool):
        change_combatant(draft, attempt.actor.id, used=used | {pool: used[pool] - 1})
    draft.log(SimpleEvent(EventKind.HELD_BACK, attempt.entity.ref))


def _goes_ahead(draft: Draft, encounter_id: Id, pending: PendingAction, declaration: Declaration) -> bool:
    fight = open_fight(draft, encounter_id)
    if declaration.actor_id not in fight.encounter.members:
        return False
    actor = fight.combatant(declaration.actor_id)
    option, entity = option_for(fight, actor, declaration.action_key), fight.entity(actor)
    stands = present(fight, declaration) and actor.id not in pending.negated
    if option and stands and restrictions_on(fight, declaration, option).keys() <= set(declaration.overruled):
        if option.handler is None:
            return True
        with suppress(Refusal):  # What it was aimed at may have changed while it waited.
            return bool(option.handler(prepare(fight, declaration)[1]))
    draft.log(
        SimpleEvent(EventKind.CAME_TO_NOTHING, entity.ref, name=option.action.name if option else "action")
    )
    if option:
        _consume(draft, entity.id, option)
        if actor.id in pending.negated:
            give_away(draft, actor, attacking=harms(fight.campaign, option.action))
    return False


def _concentrating(draft: Draft, encounter_id: Id, declaration: Declaration) -> Declaration:
    fight = open_fight(draft, encounter_id)
    option = option_for(fight, fight.combatant(declaration.actor_id), declaration.action_key)
    if option is None or not option.action.use.concentration:
        return declaration
    return replace(
        declaration, concentration_id=start_concentration(draft, declaration.actor_id, option.action.name)
    )


def _apply_answer(draft: Draft, attempt: ActionAttempt, against: Id) -> None:
    fight = open_fight(draft, attempt.actor.encounter_id)
    if fight.encounter.pending:
        change_top(draft, fight.encounter.id, once_answered(fight.encounter.pending[-1], attempt, against))


def once_answered(top: PendingAction, attempt: ActionAttempt, against: Id) -> PendingAction:
    """A pending action after an answer to one of its actors has succeeded."""
    level = attempt.action.held.level if attempt.action.held else 1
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
                    guards = (RaisedDefence(id, attempt.action.name, defence, percent) for id in shielded)
                    each = replace(each, guards=(*each.guards, *guards))
                declarations.append(each)
            top = replace(top, declarations=tuple(declarations))
    return top


def _note_first_rolls(draft: Draft, attempt: ActionAttempt, results: list[CheckResult | None]) -> None:
    """Records a character's first roll against each foe, from which XP is reckoned."""
    if not attempt.entity.is_player:
        return
    first_rolls = draft.campaign.combatants[attempt.actor.id].first_rolls
    first = {
        target_roll.target.id: result.check.advantage
        for target_roll, result in zip(attempt.target_rolls, results, strict=False)
        if result and target_roll.target and target_roll.target.id not in first_rolls
    }
    if first:
        change_combatant(draft, attempt.actor.id, first_rolls=first_rolls | first)


def _afterwards(draft: Draft, option: ActionOption, attempt: ActionAttempt) -> None:
    actor, use, entity_id = attempt.actor, attempt.use, attempt.entity.id
    described = attempt.action.item and use.outcomes  # There its text is only a description.
    if draft.logs and attempt.action.text and not described:
        draft.log(
            SimpleEvent(
                EventKind.ABILITY_TEXT,
                attempt.entity.ref,
                name=attempt.action.name,
                note=attempt.action.text,
                secret=True,
            )
        )
    _consume(draft, entity_id, option)
    if attempt.harmful or attempt.action.is_spell:
        give_away(draft, actor, attacking=attempt.harmful)
    held = attempt.declaration.concentration_id
    lasting = held and not attempt.action.kinds.isdisjoint((Inflict, Bestow, Summon, LeaveZone))
    if held and lasting and not (attempt.aim.against_difficulty or keeps_up(draft.campaign, held)):
        end_concentration(draft, entity_id, held)


def _consume(draft: Draft, entity_id: Id, option: ActionOption) -> None:
    if option.action.item and option.action.item.consumable and option.action.possession_id:
        use_up(draft, entity_id, option.action.possession_id)
