"""Acting later than one's place: Delay, Defer and Ready."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import option_for
from tdgs_desktop.rules.combat.costs.paying import cost_of, pay, structure_of
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.order import shifted, with_summons
from tdgs_desktop.rules.combat.turns.rounds import next_turn, opponents_to_act, still_to_act
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of
from tdgs_desktop.rules.model.encounter import Combatant, Readied
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent


def delay(draft: Draft, combatant_id: Id, after: Id | None = None) -> None:
    """Delays a turn until after another's, or to the round's end. Next round it has its own place."""
    fight = _on_turn(draft, combatant_id)
    encounter, moving = fight.encounter, with_summons(fight, fight.encounter.active)
    waiting = [each.id for each in still_to_act(fight) if each.id not in moving]
    if not structure_of(fight).can_delay:
        draft.refuse_unless_overridden(f"{encounter.structure} turns have no Delay.")
    if not waiting or (after and after not in waiting):
        raise Refusal("There is nobody to wait for: they have all had their turn.")
    mark = fight.combatant(after or waiting[-1])
    later = waiting[waiting.index(mark.id) + 1 :]
    before = next((id for id in later if fight.combatant(id).place_id != mark.place_id), None)
    change_encounter(draft, encounter.id, order=shifted(fight, encounter.active, before))
    combatant = fight.combatant(combatant_id)
    draft.log(SimpleEvent(EventKind.DELAYED, fight.ref(combatant), fight.ref(mark)))
    next_turn(draft, encounter.id)


def why_not_defer(fight: Fight, combatant: Combatant) -> list[str]:
    if not structure_of(fight).can_defer:
        return [f"{fight.encounter.structure} turns have no deferring."]
    if not (fight.entity(combatant).is_player or combatant.ambusher):
        return ["Monsters and NPCs defer only in an ambush."]
    return []


def defer(draft: Draft, combatant_id: Id) -> None:
    """Hold the Combat and Non-combat actions, which can pay for defences, until every opponent has gone."""
    fight = _on_turn(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    if not opponents_to_act(fight, combatant, still_to_act(fight)):
        raise Refusal("No opponent is left to act this round, so there is nothing to defer for.")
    draft.refuse_unless_overridden(*why_not_defer(fight, combatant))
    for id in fight.encounter.active:
        change_combatant(draft, id, deferred=True)
    draft.log(SimpleEvent(EventKind.DEFERRED, fight.ref(combatant)))
    next_turn(draft, fight.encounter.id)


def ready(draft: Draft, combatant_id: Id, action_key: str, trigger: str) -> None:
    """Readies an action: it is paid for now, and can be done at any moment before the next turn."""
    fight = _on_turn(draft, combatant_id)
    combatant = fight.combatant(combatant_id)
    cost, option = cost_of(fight, combatant, ActionKind.OTHER), option_for(fight, combatant, action_key)
    action, kind = (option.action, option.kind) if option else (None, ActionKind.OTHER)
    unknown = [] if structure_of(fight).can_ready else [f"{fight.encounter.structure} turns have no Ready."]
    draft.refuse_unless_overridden(
        *unknown, *cost.problems, *restrictions(fight, combatant, kind, action).values()
    )
    pay(draft, fight, combatant, cost)
    change_combatant(draft, combatant_id, readied=Readied(action_key, trigger.strip()))
    draft.log(
        SimpleEvent(
            EventKind.READIED,
            fight.ref(combatant),
            name=action.name if action else "an action",
            note=trigger.strip(),
        )
    )


def _on_turn(draft: Draft, combatant_id: Id) -> Fight:
    fight = fight_of(draft, combatant_id)
    if combatant_id not in fight.encounter.active or fight.encounter.pending:
        raise Refusal(f"{fight.name(fight.combatant(combatant_id))} can do that only on their own turn.")
    return fight
