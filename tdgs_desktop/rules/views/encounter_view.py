"""All that is drawn of an encounter. The players get less of it: see `players/view.py`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import seen_by_players
from tdgs_desktop.rules.battlefield.zones import Zone, zones_of
from tdgs_desktop.rules.combat.attacks.bombs import area_of
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.core.squares import Footprint, Run, Square
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.markers import Pin, Trace
from tdgs_desktop.rules.model.parts import Aura, Catches
from tdgs_desktop.rules.sheet.actions import is_harmful
from tdgs_desktop.rules.sheet.looks import (
    SIDE_COLOURS,
    ConditionIcon,
    Look,
    colour_of,
    condition_icons,
    emblem_of,
)
from tdgs_desktop.rules.sheet.status import status_of
from tdgs_desktop.rules.views.shading import Shading, shading_of
from tdgs_desktop.rules.views.thing_marks import ThingMark, marks_of

# The most that each word for health can mean.
HEALTH_QUARTERS = {"unhurt": 4, "hurt": 3, "wounded": 2, "badly wounded": 1, "dead": 0}


class Token(NamedTuple):
    id: Id
    place: Footprint | None
    name: str
    side: Side
    tiny: bool
    portrait_id: Id | None
    hp: tuple[int, int] | None  # Now, and at most. None where only the word may be shown.
    health: str
    status: tuple[str, ...]
    current: bool
    down: bool
    dead: bool
    hidden: bool
    height: int = 0
    waiting: bool = False  # It is on the map, but not in the order.
    emblem: str = ""
    colour: str = ""
    icons: tuple[ConditionIcon, ...] = ()
    unseen: bool = False  # By the players, though the GM has not hidden it.

    @property
    def look(self) -> Look:
        return Look(self.name, self.emblem, self.colour or SIDE_COLOURS[self.side], self.portrait_id)


class Fuse(Frozen):
    square: Square
    label: str
    area: tuple[Square, ...]


class ShownZone(Frozen):
    name: str
    squares: frozenset[Square]
    harmful: bool
    bearer_id: Id | None  # Of an aura.


class EncounterView(Frozen):
    board: Board | None = None
    tokens: tuple[Token, ...] = ()  # In turn order.
    revealed: tuple[Run, ...] | None = None  # None: no fog.
    pins: tuple[Pin, ...] = ()
    fuses: tuple[Fuse, ...] = ()
    trace: Trace | None = None
    round: int = 0  # 0 outside a fight.
    log: tuple[str, ...] = ()
    zones: tuple[ShownZone, ...] = ()
    marks: tuple[ThingMark, ...] = ()
    shading: Shading | None = None


def health_word(hp: int, most: int) -> str:
    if hp <= 0 or hp >= most:
        return "dead" if hp <= 0 else "unhurt"
    return "hurt" if 2 * hp > most else "wounded" if 4 * hp > most else "badly wounded"


def look_in(fight: Fight, combatant: Combatant) -> Look:
    """Its picture in a fight: in its side's colour, unless it is of the party and has its own."""
    entity = fight.entity(combatant)
    own = combatant.side is Side.PARTY and (entity.is_player or entity.colour)
    colour = colour_of(fight.campaign, entity) if own else SIDE_COLOURS[combatant.side]
    return Look(entity.name, emblem_of(fight.campaign, entity), colour, entity.portrait_id)


@cached
def gm_view(fight: Fight) -> EncounterView:
    encounter, board = fight.encounter, fight.board
    ids = dict.fromkeys((*(encounter.order if encounter.running else ()), *encounter.members))
    fuses = []
    for bomb in encounter.bombs:
        if board and bomb.square and (placed_area := area_of(bomb)):
            when = "this round" if bomb.goes_off <= encounter.round else f"round {bomb.goes_off}"
            fuses.append(
                Fuse(bomb.square, f"{bomb.payload.name}: {when}", tuple(sorted(placed_area.reached(board))))
            )
    return EncounterView(
        board,
        _tokens(fight, ids),
        encounter.revealed if encounter.fog and board else None,
        tuple(replace(pin, shown=encounter.shows(pin)) for pin in encounter.pins),
        tuple(fuses),
        encounter.trace,
        encounter.round if encounter.running else 0,
        zones=tuple(_shown(fight, each) for each in zones_of(fight) if each.squares),
        marks=tuple(marks_of(fight)),
        shading=shading_of(fight),
    )


def with_unseen_marked(fight: Fight, view: EncounterView) -> EncounterView:
    """The GM's view, with a mark on those whom the player screen leaves out."""
    seen = seen_by_players(fight)
    tokens = (x if x.id in seen or x.hidden else x._replace(unseen=True) for x in view.tokens)
    return replace(view, tokens=tuple(tokens))


def _shown(fight: Fight, zone: Zone) -> ShownZone:
    harmful = zone.rules.catches is not Catches.ALLIES and (
        zone.rules.catches is not Catches.EVERYONE
        or any(is_harmful(fight.campaign, each) for each in zone.rules.outcomes)
    )
    return ShownZone(
        zone.name,
        zone.squares,
        harmful,
        zone.maker.id if zone.maker and isinstance(zone.rules, Aura) else None,
    )


def _tokens(fight: Fight, ids: Iterable[Id]) -> tuple[Token, ...]:
    """The tokens to draw. An action changes few of them, so the rest are kept from the last time."""
    campaign, encounter = fight.campaign, fight.encounter
    known, kept = campaign.library.memo.get(Token, {}), {}
    for id in ids:
        combatant = campaign.combatants[id]
        made_of = (
            combatant,
            campaign.entities[combatant.entity_id],
            id in encounter.active,
            encounter.map_id,
            combatant.side is Side.PARTY and look_in(fight, combatant),  # Its colour depends on the others.
        )
        before = known.get(id)
        kept[id] = before if before and before[0] == made_of else (made_of, _token(fight, combatant))
    campaign.library.memo[Token] = kept
    return tuple(token for _, token in kept.values())


def _token(fight: Fight, combatant: Combatant) -> Token:
    entity, sheet = fight.entity(combatant), fight.sheet(combatant)
    hp, look = (entity.hp, sheet.max_hp.total), look_in(fight, combatant)
    status = tuple(status_of(fight.campaign, entity)) if entity.conditions or entity.down else ()
    return Token(
        combatant.id,
        fight.footprint(combatant),
        entity.name,
        combatant.side,
        sheet.size is Size.TINY,
        entity.portrait_id,
        hp,
        health_word(*hp),
        (*status, "Hiding") if combatant.hiding else status,
        combatant.id in fight.encounter.active,
        entity.down,
        entity.dead,
        combatant.hidden,
        combatant.height,
        combatant.waiting,
        look.emblem,
        look.colour,
        (
            *condition_icons(fight.campaign, entity),
            *[ConditionIcon("Hiding", "mask", True)] * bool(combatant.hiding),
        ),
    )
