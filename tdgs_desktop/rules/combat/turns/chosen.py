"""Carrying out what tactics have chosen, by the same rules as a click."""

from tdgs_desktop.rules.combat.costs.paying import cost_of, pay
from tdgs_desktop.rules.combat.costs.restrictions import restrictions
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.turns.acting import act, throw_bomb
from tdgs_desktop.rules.combat.turns.flying import fly
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.maps.doors import use_door
from tdgs_desktop.rules.model.declaration import Choice


def carry_out(draft: Draft, choice: Choice) -> None:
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
