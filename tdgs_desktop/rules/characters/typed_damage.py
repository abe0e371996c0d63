"""Damage and healing as a GM types them: `7`, `2d6 fire`, `20%`."""

import re
from collections.abc import Sequence

from tdgs_desktop.rules.characters.health import deal_damage, heal, set_hp
from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import RollRequest
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.damage import DamageRoll

_TYPED = re.compile(r"(.*?[0-9])\s+([^\W\d]{2}.*)", re.DOTALL)


def typed_damage(draft: Draft, entity_ids: Sequence[Id], text: str) -> None:
    """Deals typed damage, rolled once for all of them. Armour and resistance apply."""
    found = _TYPED.fullmatch(text.strip())
    dice, kind = (found[1], found[2].title()) if found else (text, "")
    amount = _rolled(draft, dice, "damage")
    for id in entity_ids if amount else ():
        deal_damage(draft, id, DamageRoll({kind: amount}))


def typed_healing(draft: Draft, entity_ids: Sequence[Id], text: str) -> None:
    dead = (each for each in map(draft.entity, entity_ids) if each.dead)
    draft.refuse_unless_overridden(
        *(f"{each.name} is dead, and healing would bring them back." for each in dead)
    )
    amount = _rolled(draft, text.strip().removesuffix("%"), "healing")
    for id in entity_ids:
        if text.strip().endswith("%"):
            heal(draft, id, amount, revives=True)
        else:
            set_hp(draft, id, draft.entity(id).hp + amount)


def typed_hp(draft: Draft, entity_ids: Sequence[Id], text: str) -> None:
    """Sets HP. After a sign, as in `+5`, it is a change."""
    is_change = text.strip().startswith(("+", "-", "−", "–"))
    hp = (
        draft.dice.roll(RollRequest("The GM", "HP", parse_dice(text)))
        if is_change
        else _rolled(draft, text, "HP")
    )
    for id in entity_ids:
        set_hp(draft, id, max(0, hp + draft.entity(id).hp * is_change))


def _rolled(draft: Draft, text: str, purpose: str) -> int:
    expression = parse_dice(text)
    if expression.highest < 0:
        raise Refusal(f"The {purpose} cannot be less than nothing.")
    return max(0, draft.dice.roll(RollRequest("The GM", purpose, expression)))
