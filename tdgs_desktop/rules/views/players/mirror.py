"""What the GM is pointing at, worked out again on the fight as the players know it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.numbering import names_without_numbers
from tdgs_desktop.rules.battlefield.perception import clear_of_fog, seen_by_players
from tdgs_desktop.rules.battlefield.players_map import players_maps, with_doors_as_seen
from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.bombs import throwing_on
from tdgs_desktop.rules.combat.turns.moving import opportunists
from tdgs_desktop.rules.combat.turns.party_walk import leading_route, walks
from tdgs_desktop.rules.combat.turns.surroundings import survey
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.resolution import percent
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.squares import Band, Footprint, Square, squares_text
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.grid.segments import Point
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.aim_preview import AimPreview, preview
from tdgs_desktop.rules.views.move_preview import preview_move, spending_text, squares_in_reach, trade_warning
from tdgs_desktop.rules.views.targeting import attempt_under_way

_WORDS = ((100, "Sure"), (65, "Likely"), (35, "Even"), (0, "Slim"))


class Odds(StrEnum):
    """How the players are told their chances, which give a foe's defences away."""

    FIGURES = "As figures"
    WORDS = "In words"
    NEITHER = "Not at all"


class Aimed(NamedTuple):
    declaration: Declaration
    bomb_id: Id | None = None  # Of one that is being thrown on.


class Dragged(NamedTuple):
    ids: tuple[Id, ...]  # The first leads.
    square: Square


class Measured(NamedTuple):
    start: Square
    end: Square


Pointing = Aimed | Dragged | Measured


@dataclass(frozen=True)
class Mirror:
    """What the players are shown of the GM's pointing."""

    actor_id: Id | None = None
    title: str = ""
    figure: str = ""  # The chance, the cost or the distance.
    note: str = ""
    refused: bool = False
    attempt: ActionAttempt | None = field(default=None, compare=False)
    aim: AimPreview = field(default_factory=AimPreview)
    words: tuple[tuple[Footprint, str], ...] = ()  # Each one's chance, when figures are kept back.
    reach: frozenset[Square] = frozenset()
    line: tuple[Point, ...] = ()  # A route, or the ruler.
    end: Footprint | None = None
    dangers: tuple[Square, ...] = ()  # Hazards on the way, and those who could strike.


def chance_in_words(chance: Fraction) -> str:
    return next(word for least, word in _WORDS if 100 * chance >= least)


def mirror_of(fight: Fight, pointing: Pointing | None, odds: Odds) -> Mirror:
    """What the players are shown of the GM's pointing.

    It is empty unless one of the party aims or moves, or has the turn while the GM measures.
    With no pointing, it is the action that waits for a defence or for its dice.
    """
    if pointing is None and (attempt := attempt_under_way(fight)):
        pointing = Aimed(attempt.declaration)
    match pointing:
        case Aimed(declaration) if _of_party(fight, [declaration.actor_id]):
            try:
                return _aim(_as_known(fight), pointing, odds, names_without_numbers(fight))
            except Refusal:
                return Mirror()
        case Dragged(ids, square) if _of_party(fight, ids):
            return _move(_as_known(fight), ids, square)
        case Measured(start, end) if _of_party(fight, fight.encounter.active):
            return _ruler(_as_known(fight), start, end)
    return Mirror()


def _of_party(fight: Fight, ids: Iterable[Id]) -> bool:
    seen = seen_by_players(fight)
    return bool(ids) and all(id in seen and fight.combatant(id).side is Side.PARTY for id in ids)


@cached
def _as_known(fight: Fight) -> Fight:
    """The fight on the players' map, without those whom they cannot see or what those do to others."""
    remembered, seen = with_doors_as_seen(fight), seen_by_players(fight)
    encounter, campaign = remembered.encounter, replace(remembered.campaign, maps=players_maps(fight))
    if len(seen) == len(encounter.members):
        return Fight(campaign, encounter.id)
    members, order, active, acted = (
        tuple(filter(seen.__contains__, ids))
        for ids in (encounter.members, encounter.order, encounter.active, encounter.acted)
    )
    known = replace(encounter, members=members, order=order, active=active, acted=acted)
    draft = Draft(campaign.with_record(known), Dice(Random(0)), str, logs=False)
    survey(draft, encounter.id)
    return Fight(draft.campaign, encounter.id)


def _aim(fight: Fight, aimed: Aimed, odds: Odds, plain: dict[str, str]) -> Mirror:
    actor_id, aim, chance = aimed.declaration.actor_id, aimed.declaration.aim, None
    targets, bystanders = (
        tuple(id for id in ids if id in fight.encounter.members) for ids in (aim.targets, aim.bystanders)
    )
    if aimed.bomb_id and aim.square:
        attempt = throwing_on(fight, actor_id, aimed.bomb_id, aim.square)
    else:
        aim = replace(aim, targets=targets, bystanders=bystanders)
        option, attempt = prepare(fight, replace(aimed.declaration, aim=aim))
        chance = option.handler(attempt).chance if option.handler and not attempt.problems else None
    rolls, whole = attempt.target_rolls, preview(attempt)
    check = rolls[0].check if len(rolls) == 1 and chance is None and not attempt.problems else None
    chance = check.chance if check else chance
    names = [plain.get(name, name) for name in map(fight.name, attempt.listed[:1])]
    shown = replace(
        whole,
        area=frozenset(clear_of_fog(fight, whole.area)),
        band=frozenset(clear_of_fog(fight, whole.band)),
        path=clear_of_fog(fight, whole.path),
        heat={},  # From across a room its dots would only hide the ring and the odds.
    )
    title = " at ".join((attempt.action.name, *names))
    mirror = Mirror(actor_id, title, refused=bool(attempt.problems), attempt=attempt, aim=shown)
    if odds is Odds.FIGURES:
        note = f"needs {check.needed}+" if check else ""
        return replace(mirror, figure="" if chance is None else percent(chance), note=note)
    mirror = replace(mirror, aim=replace(shown, chances={}))
    if odds is Odds.NEITHER:
        return mirror
    words = ((fight.places[id], chance_in_words(x)) for id, x in whole.chances.items() if id in fight.places)
    return replace(mirror, figure="" if chance is None else chance_in_words(chance), words=tuple(words))


def _move(fight: Fight, ids: tuple[Id, ...], square: Square) -> Mirror:
    mover, here = fight.combatant(ids[0]), fight.places.get(ids[0])
    if here is None:
        return Mirror()
    if walks(fight, ids):
        route, mirror = leading_route(fight, ids, square), Mirror()
    else:
        move = preview_move(fight, mover, square)
        route, reach = move.route, frozenset(clear_of_fog(fight, _reach(fight, mover.id)))
        mirror = Mirror(mover.id, "Move", note=f"up to {squares_text(move.budget)}", reach=reach)
        if route and route.squares and clear_of_fog(fight, route.squares) == route.squares:
            threats = (fight.places[x.id].squares for x in opportunists(fight, mover, route))
            trades = move.affordable and not move.is_step and trade_warning(fight, mover, route.cost)
            mirror = replace(
                mirror,
                figure="Step" if move.is_step else f"{route.cost} of {move.budget}",
                note=spending_text(fight, mover, route.cost) if trades else "",
                refused=not move.affordable,
                dangers=(*route.hazards, *(each for squares in threats for each in squares)),
            )
    if not (route and route.squares) or clear_of_fog(fight, route.squares) != route.squares:
        return mirror
    line = tuple(here.centres_along(route.squares))
    return replace(mirror, line=line, end=Footprint(*square, here.size))


@cached
def _reach(fight: Fight, id: Id) -> frozenset[Square]:
    return squares_in_reach(fight, fight.combatant(id))


def _ruler(fight: Fight, *squares: Square) -> Mirror:
    if clear_of_fog(fight, squares) != squares:
        return Mirror()
    start, end = (next((fight.places[id] for id in fight.standing_on(x)), Footprint(*x)) for x in squares)
    far = start.gap(end)
    return Mirror(None, "Distance", squares_text(far), Band.of(far), line=(start.centre, end.centre), end=end)
