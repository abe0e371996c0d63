"""A turn that the tactics suggest: what would be done, in words and as marks for the map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import ceil
from random import Random

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.availability import imperilled, prepare
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.bombs import throwing_on
from tdgs_desktop.rules.combat.movement.routes import route_to
from tdgs_desktop.rules.combat.turns.acting import decline
from tdgs_desktop.rules.combat.turns.action_stack import is_done
from tdgs_desktop.rules.combat.turns.moving import allowance, is_step
from tdgs_desktop.rules.combat.turns.rounds import instant_users
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.rolling import Dice, RollRequest
from tdgs_desktop.rules.core.squares import Footprint, Square, squares_text
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.forecast.tactics import MOST_ACTIONS, take_best
from tdgs_desktop.rules.model.declaration import TurnChoice
from tdgs_desktop.rules.model.encounter import Combatant, Phase
from tdgs_desktop.rules.views.aim_preview import outline

MOST_NAMED = 2


class Mark(Frozen):
    """One choice as the map shows it: a way walked, or an action from one place at another."""

    start: Footprint
    path: tuple[Square, ...] = ()
    target: Footprint | None = None
    area: frozenset[Square] = frozenset()
    harmful: bool = False


class Suggestion(Frozen):
    choices: tuple[TurnChoice, ...]
    text: str
    marks: tuple[Mark, ...]


class _Middling(Dice):
    """Dice that always fall in the middle, so that one fight always gets the same suggestion."""

    def _throw(self, request: RollRequest) -> int:
        return ceil(request.expression.dice_only.mean)


def suggested_for(fight: Fight, actors: Sequence[Combatant]) -> list[Id]:
    """Whom a suggestion would be for: foes on their turn, or in the Instant phase those who have one."""
    if fight.encounter.pending or any(fight.entity(each).is_player for each in actors):
        return []
    if fight.encounter.phase is Phase.INSTANT:
        return [each.id for each in instant_users(fight) if not fight.entity(each).is_player]
    return [each.id for each in actors]


def suggest(fight: Fight, actor_ids: Sequence[Id]) -> Suggestion:
    """The rest of these combatants' turn, found by playing it on a scratch copy where nobody reacts."""
    id, ids = fight.encounter.id, count()
    draft = Draft(fight.campaign, _Middling(Random(0)), lambda: f"suggested-{next(ids)}", logs=False)
    change_encounter(draft, id, auto_end_turn=False)
    chosen, marks, doers = [], [], dict[str, list[str]]()
    instants = fight.encounter.phase is Phase.INSTANT
    for actor_id in actor_ids:
        words: list[str] = []
        for _ in range(1 if instants else MOST_ACTIONS):
            before = Fight(draft.campaign, id)
            if _turn_is_over(fight, before) or not (choice := take_best(draft, id, actor_id)):
                break
            while draft.campaign.encounters[id].pending:
                decline(draft, id)
            if choice.declaration and "suggested-" in choice.declaration.action_key:
                break  # It answers something that only this trial has made.
            text, mark = _shown(before, choice)
            chosen.append(replace(choice, start=before.combatant(actor_id).square))
            if choice.declaration or words[-1:] != [text]:  # Two moves read as one.
                words.append(text)
            marks += [mark] if mark else []
            _take_back_luck(draft, before, choice)
        if words:
            doers.setdefault(", ".join(words), []).append(fight.name(fight.combatant(actor_id)))
    alike = not instants and [len(names) for names in doers.values()] == [len(actor_ids)]
    lines = (x if alike else f"{_who(names)}: {x}" for x, names in doers.items())
    text = "; ".join(lines) or "nothing more is worth doing"
    return Suggestion(tuple(chosen), f"{text[0].upper()}{text[1:]}.", tuple(marks))


def _who(names: list[str]) -> str:
    return listed(names) if len(names) <= MOST_NAMED else f"{len(names)} of them"


def _turn_is_over(real: Fight, trial: Fight) -> bool:
    """Whether the real turn would have ended by itself by now."""
    played = trial.campaign.combatants is not real.campaign.combatants
    ends = real.encounter.auto_end_turn and real.encounter.phase is Phase.ACTION
    return ends and played and all(is_done(trial, id) for id in trial.encounter.active)


def _take_back_luck(draft: Draft, before: Fight, choice: TurnChoice) -> None:
    """Undoes what the rest of the turn must not count on: that anyone was pushed aside, or fell."""
    now, side = Fight(draft.campaign, before.encounter.id), before.combatant(choice.actor_id).side
    others = any(x.side.hostile_to(side) and not now.entity(x).down for x in now.fighting)
    for each in before.combatants:
        if each.id not in now.encounter.members:
            continue
        fell = each.id in now.fallen and each.id not in before.fallen
        if fell:
            draft.put(before.entity(each))
        if each.id != choice.actor_id and (fell or now.combatant(each.id) is not each):
            # One who may fall is left out, so that the next attacker takes another.
            passed_over = each.waiting or (fell and others and each.side is not side)
            change_combatant(draft, each.id, square=each.square, height=each.height, waiting=passed_over)


def _shown(fight: Fight, choice: TurnChoice) -> tuple[str, Mark | None]:
    actor = fight.combatant(choice.actor_id)
    here = fight.footprint(actor)
    if choice.declaration:
        return _action(prepare(fight, choice.declaration)[1])
    if choice.square and choice.bomb_id:
        text, mark = _action(throwing_on(fight, actor.id, choice.bomb_id, choice.square))
        return f"throw on {text}", mark
    if choice.square and here:
        stepping = is_step(fight, actor, choice.square)
        route = None if stepping else route_to(fight, actor, choice.square, allowance(fight, actor))
        path = route.squares if route else (choice.square,)
        return "step" if stepping else "move", Mark(here, path)
    if choice.height is not None:
        return f"fly to {squares_text(choice.height)} up" if choice.height else "land", None
    return "open the door", None


def _action(attempt: ActionAttempt) -> tuple[str, Mark | None]:
    caught = [] if attempt.teleports and not attempt.harmful else imperilled(attempt)
    names = [attempt.fight.name(each) for each in caught if attempt.area or each.id != attempt.actor.id]
    text = attempt.action.name + (f" {'at' if attempt.harmful else 'on'} {listed(names)}" if names else "")
    if attempt.here is None:
        return text, None
    shown = outline(attempt)
    area = shown.area | shown.band | frozenset(shown.path)
    return text, Mark(attempt.here, (), attempt.aimed_at, area, attempt.harmful)
