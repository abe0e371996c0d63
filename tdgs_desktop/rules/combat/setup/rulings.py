"""The GM's last word: changes that no rule asked for. All are logged."""

from collections.abc import Sequence
from typing import Literal

from tdgs_desktop.rules.combat.actions.hiding import set_hiding
from tdgs_desktop.rules.combat.turns.action_stack import proceed
from tdgs_desktop.rules.combat.turns.order import set_order
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.rolling import DiceOwner, RollRequest
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of, open_fight
from tdgs_desktop.rules.model.encounter import Flag, Side
from tdgs_desktop.rules.model.events import (
    DiceRolled,
    FlagChanged,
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


def roll_freely(draft: Draft, encounter_id: Id, text: str, *, secret: bool = False) -> None:
    expression = parse_dice(text)
    open_fight(draft, encounter_id)
    singles = [
        RollRequest("GM", text, type(expression)((sides,)), DiceOwner.PROGRAM) for sides in expression.dice
    ]
    faces = draft.dice.roll_all(singles)
    draft.log(DiceRolled(expression, tuple(faces), secret=secret))
