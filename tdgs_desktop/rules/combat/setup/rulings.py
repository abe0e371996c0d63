"""The GM's last word: changes that no rule asked for. All are logged."""

from collections.abc import Sequence
from typing import Literal

from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.combat.actions.hiding import set_hiding
from tdgs_desktop.rules.combat.turns.action_stack import proceed
from tdgs_desktop.rules.combat.turns.order import set_order
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import DiceOwner, RollRequest
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Flag, Side
from tdgs_desktop.rules.model.events import (
    DiceRolled,
    FlagChanged,
    LogLine,
    Reversible,
    TakenBack,
    changes_of,
)


def set_flag(draft: Draft, ids: Sequence[Id], flag: Flag | Literal["side"], value: bool | Side) -> None:
    """Sets the side, or a flag, of some combatants."""
    fight = fight_of(draft, ids[0])
    for id in ids:
        if flag == "hiding":
            set_hiding(draft, id, bool(value))
        else:
            change_combatant(draft, id, **{str(flag): value})
    if fight.encounter.running:
        names = tuple(fight.name(fight.combatant(id)) for id in ids)
        draft.log(FlagChanged(names, flag, value, secret=True))
        if fight.encounter.pending:
            proceed(draft, fight.encounter.id)
    elif flag == "surprised" and fight.encounter.order:
        # Surprise can change the initiative dice, so what was rolled no longer stands.
        for id in ids:
            change_combatant(draft, id, initiative=None)
        set_order(draft, fight.encounter.id)


def can_take_back(campaign: Campaign, line: LogLine) -> bool:
    encounter = campaign.encounters.get(line.event.encounter_id or "")
    return bool(encounter and changes_of(line.event) and line.id not in encounter.corrected)


def take_back(draft: Draft, line: LogLine) -> None:
    """Reverse what one old line did to HP, armour and conditions, leaving all that has happened since."""
    event = line.event
    if event.encounter_id is None or not (isinstance(event, Reversible) and changes_of(event)):
        raise Refusal("That line changed no HP and no condition.")
    encounter = open_fight(draft, event.encounter_id).encounter
    if line.id in encounter.corrected:
        raise Refusal("That has already been taken back.")
    change_encounter(draft, encounter.id, corrected=(*encounter.corrected, line.id))
    draft.log(TakenBack(event, secret=event.secret))
    for each in changes_of(event):
        entity = draft.entity(each.entity_id)
        drained = entity.drained | {
            key: max(0, entity.drained.get(key, 0) - amount) for key, amount in each.drained
        }
        draft.change_entity(entity.id, drained=drained, wear=max(0, entity.wear - each.wear))
        set_hp(draft, entity.id, max(0, entity.hp - each.hp))
        if each.condition_id:
            end_condition(draft, entity.id, each.condition_id, each.stacks)


def roll_freely(draft: Draft, encounter_id: Id, text: str, *, secret: bool = False) -> None:
    expression = parse_dice(text)
    open_fight(draft, encounter_id)
    singles = [
        RollRequest("GM", text, type(expression)((sides,)), DiceOwner.PROGRAM) for sides in expression.dice
    ]
    faces = draft.dice.roll_all(singles)
    draft.log(DiceRolled(expression, tuple(faces), secret=secret))
