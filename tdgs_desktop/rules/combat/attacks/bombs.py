"""Timed explosives: waiting on the map, thrown on, and going off."""

from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.position import Position
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt, TargetRoll, with_cover
from tdgs_desktop.rules.combat.attacks.explosions import explode
from tdgs_desktop.rules.combat.attacks.resolving import resolve
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, fight_of, open_fight
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.effects import Helpless
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.markers import Bomb, Trace
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action
from tdgs_desktop.rules.sheet.sheet import sheet_of


def area_of(bomb: Bomb) -> PlacedArea | None:
    return PlacedArea.at(bomb.payload.use.area, bomb.square, bomb.direction) if bomb.square else None


def bombs_beside(fight: Fight, combatant: Combatant) -> list[Bomb]:
    """The bombs that a combatant could pick up."""
    board, here = fight.board, fight.footprint(combatant)
    return [
        bomb
        for bomb in fight.encounter.bombs
        if board and here and bomb.square
        if max(here.gap(Footprint(*bomb.square)), combatant.height) <= 1
        and board.clear(*(Footprint(*at).centre for at in here.facing(Footprint(*bomb.square))))
    ]


def throwing_on(fight: Fight, combatant_id: Id, bomb_id: Id, square: Square) -> ActionAttempt:
    """A thrown ranged attack, at whoever stands on that square or else at the square."""
    bomb = _bomb(fight, bomb_id)
    use = replace(
        bomb.payload.use, action=BaseAction.RANGED, rolled=True, your_stat=None, their_stat=None,
        range=Range.THROWN, max_squares=None,
    )  # fmt: skip
    aim = Aim(tuple(fight.standing_on(square)[:1]), square, bomb.direction)
    return ActionAttempt(
        fight, Declaration(combatant_id, bomb.id, aim), Action(bomb.id, bomb.payload.name, use), bomb
    )


def throw_on(draft: Draft, combatant_id: Id, bomb_id: Id, square: Square) -> None:
    """Throws a live bomb on. Its fuse keeps burning."""
    fight = fight_of(draft, combatant_id)
    attempt = throwing_on(fight, combatant_id, bomb_id, square)
    if not (attempt.here and fight.board and fight.board.contains(square)):
        raise Refusal("That is off the map.")
    beside = attempt.bomb in bombs_beside(fight, attempt.actor)
    draft.refuse_unless_overridden(
        *([] if beside else [f"{attempt.entity.name} is not beside it."]), *attempt.problems
    )
    resolve(draft, [attempt])


def detonate_due(draft: Draft, encounter_id: Id) -> None:
    encounter = draft.campaign.encounters.need(encounter_id)
    for bomb in encounter.bombs:
        if bomb.goes_off <= encounter.round:
            set_off(draft, encounter_id, bomb.id)


def set_off(draft: Draft, encounter_id: Id, bomb_id: Id, caught: Sequence[Id] | None = None) -> None:
    """Sets a bomb off, catching whoever is there. Off the map that is `caught`, or those known to be near."""
    fight = open_fight(draft, encounter_id)
    bomb = _bomb(fight, bomb_id)
    placed_area, payload = area_of(bomb) if fight.board else None, bomb.payload
    remove_bomb(draft, encounter_id, bomb_id)
    if placed_area and fight.board and bomb.square:
        found = [
            each
            for each in placed_area.inside(fight)
            if each[1] is not Cover.FULL and each[0].id not in bomb.spared
        ]
        area = tuple(sorted(placed_area.reached(fight.board)))
        change_encounter(draft, encounter_id, trace=Trace(payload.name, (bomb.square,), area))
    else:
        ids = bomb.near if caught is None else caught
        found = [(each, Cover.NONE) for each in fight.combatants if each.id in ids]
    if payload.use.fuse:
        draft.log(SimpleEvent(EventKind.WENT_OFF, name=payload.name))
    target_rolls = [
        TargetRoll(
            each,
            Position(cover=cover),
            _check(fight, payload, each, cover),
            Situation.of(fight, payload, each.entity_id).judged(payload),
        )
        for each, cover in found
    ]
    explode(draft, fight, payload, target_rolls, placed_area.origin if placed_area else None)


def remove_bomb(draft: Draft, encounter_id: Id, bomb_id: Id) -> None:
    bombs = draft.campaign.encounters.need(encounter_id).bombs
    change_encounter(draft, encounter_id, bombs=tuple(each for each in bombs if each.id != bomb_id))


def _bomb(fight: Fight, bomb_id: Id) -> Bomb:
    bomb = next((each for each in fight.encounter.bombs if each.id == bomb_id), None)
    if bomb is None:
        raise Refusal("That is no longer on the map.")
    return bomb


def _check(fight: Fight, payload: Payload, target: Combatant, cover: Cover) -> Check | None:
    """The area's own roll, with the stat that the thrower had."""
    use, defender = payload.use, Situation.of(fight, payload, target.entity_id).defender(target.entity_id)
    if not (use.area_rolls and use.area):
        return None
    stat, thrower = use.theirs or Stat.REF, fight.campaign.entities.get(payload.source_id)
    return Check(
        Sum(use.yours or "Stat", (Line(payload.name, payload.source_stat),)),
        with_cover(defender.effective(stat, use.action, defending=True), stat, cover),
        Sum("Modifiers", (Line(payload.name, use.hit_bonus),) if use.hit_bonus else ()),
        sheet_of(fight.campaign, thrower).luck if thrower else 0,
        stat is Stat.REF and bool(defender.effects(Helpless)),
    )
