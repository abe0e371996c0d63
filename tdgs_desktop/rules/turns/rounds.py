"""Starting a fight and passing the turn."""

from tdgs_desktop.rules.characters.cooldowns import reset_cooldowns
from tdgs_desktop.rules.combat.encounter import Phase
from tdgs_desktop.rules.combat.fight import change_encounter, enter
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.events import Topic
from tdgs_desktop.rules.records import Id
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.time import Cooldown


def begin_round(draft: Draft, encounter_id: Id) -> None:
    fight = enter(draft, encounter_id)
    alive = [each for each in fight.combatants if not fight.entity(each).dead]
    if not alive:
        raise Refusal("Add someone to the encounter first.")
    alive.sort(key=lambda each: (-fight.sheet(each).apparent(Stat.REF).total, -fight.sheet(each).luck))
    order, number = tuple(each.id for each in alive), fight.encounter.round + 1
    change_encounter(
        draft, encounter_id, phase=Phase.ACTION, round=number, order=order, current=order[0], acted=()
    )
    draft.log(f"Round {number}", topic=Topic.TURN)
    for each in alive:
        reset_cooldowns(draft, each.entity_id, Cooldown.ROUND)


def end_turn(draft: Draft, encounter_id: Id) -> None:
    fight = enter(draft, encounter_id)
    acted = (*fight.encounter.acted, fight.encounter.current)
    waiting = [
        id for id in fight.encounter.order if id not in acted and not fight.entity(fight.combatant(id)).dead
    ]
    if waiting:
        change_encounter(draft, encounter_id, current=waiting[0], acted=acted)
    else:
        begin_round(draft, encounter_id)
