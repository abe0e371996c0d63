"""Adding more of a foe that is already in an encounter."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.copies import kind_of, put_copies
from tdgs_desktop.rules.characters.editing import fresh
from tdgs_desktop.rules.combat.setup.combatants import MOST_AT_ONCE, seat, welcome
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import whole_number
from tdgs_desktop.rules.core.squares import Square, distance
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, fight_of
from tdgs_desktop.rules.grid.gathering import room_at
from tdgs_desktop.rules.model.encounter import Combatant, Side

NEAR = 60  # How many of the squares around a foe its wave may wait on.


def reinforce(draft: Draft, like_id: Id, count: int, wave_name: str = "") -> list[Id]:
    """Adds unhurt copies of a foe, beside it and in its group; or behind it, waiting as a wave."""
    fight = fight_of(draft, like_id)
    like, encounter_id = fight.combatant(like_id), fight.encounter.id
    entity = fight.entity(like)
    pattern = replace(fresh(draft.campaign, entity), id=entity.pattern_id or entity.id, name=kind_of(entity))
    near = _behind(fight, like) if wave_name else like.square
    place = like.group if like.group and not wave_name else draft.new_id()
    ids = []
    for copy in put_copies(
        draft, fight, pattern, whole_number("The number of copies", count, 1, MOST_AT_ONCE)
    ):
        ids.append(seat(draft, encounter_id, copy, place, near))
        change_combatant(
            draft, ids[-1], side=like.side, hidden=like.hidden, surprised=like.surprised and not wave_name,
            group_name=wave_name or like.group_name, waiting=like.waiting or bool(wave_name),
        )  # fmt: skip
    return welcome(draft, encounter_id, ids)


def _behind(fight: Fight, foe: Combatant) -> Square | None:
    """The square near a foe, and in its room, that is farthest from the party."""
    party = [each.square for each in fight.combatants if each.side is Side.PARTY and each.square]
    if not (fight.board and foe.square and party):
        return foe.square
    near = room_at(fight.board, foe.square, NEAR)
    return max(near, key=lambda square: min(distance(square, each) for each in party))
