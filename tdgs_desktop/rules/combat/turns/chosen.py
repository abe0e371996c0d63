"""Carrying out what tactics have chosen, by the same rules as a click."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.costs.paying import cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import act, throw_bomb
from tdgs_desktop.rules.combat.turns.flying import fly
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, fight_of, open_fight
from tdgs_desktop.rules.maps.doors import use_door
from tdgs_desktop.rules.model.declaration import TurnChoice
from tdgs_desktop.rules.model.encounter import Phase


def carry_out(draft: Draft, choice: TurnChoice) -> None:
    if choice.declaration:
        act(draft, choice.declaration)
    elif choice.square and choice.bomb_id:
        throw_bomb(draft, choice.actor_id, choice.bomb_id, choice.square)
    elif choice.square:
        move(draft, choice.actor_id, choice.square)
    elif choice.height is not None:
        fly(draft, choice.actor_id, choice.height)
    elif choice.door_id is not None:
        fight = fight_of(draft, choice.actor_id)
        actor = fight.combatant(choice.actor_id)
        cost = cost_of(fight, actor, ActionKind.INTERACT)
        draft.refuse_unless_overridden(
            *restrictions(fight, actor, ActionKind.INTERACT).values(), *cost.problems
        )
        pay(draft, fight, actor, cost)
        use_door(draft, fight.encounter.id, choice.door_id)


def play_planned(draft: Draft, encounter_id: Id) -> None:
    """Goes on with a suggested turn until someone has an answer to give.

    What the dice have made pointless or impossible is left out, and nothing is done in its place.
    """
    while (fight := open_fight(draft, encounter_id)).encounter.planned and not fight.encounter.pending:
        choice, *rest = fight.encounter.planned
        change_encounter(draft, encounter_id, planned=tuple(rest))
        before, logged = draft.campaign, len(draft.events)
        try:
            if _still_stands(fight, choice):
                carry_out(draft, choice)
        except Refusal:
            draft.campaign, draft.events = before, draft.events[:logged]


def _still_stands(fight: Fight, choice: TurnChoice) -> bool:
    encounter = fight.encounter
    may_act = encounter.members if encounter.phase is Phase.INSTANT else encounter.active
    if choice.actor_id not in may_act or fight.combatant(choice.actor_id).square != choice.start:
        return False
    attempt = prepare(fight, choice.declaration)[1] if choice.declaration else None
    return not (
        attempt and attempt.harmful and attempt.listed and all(fight.entity(x).down for x in attempt.listed)
    )
