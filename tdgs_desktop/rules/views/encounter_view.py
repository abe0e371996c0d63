"""All that is drawn of an encounter. `players_view` alone decides what the players may see of it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.numbering import names_without_numbers
from tdgs_desktop.rules.battlefield.perception import known_to_players, seen_by_players
from tdgs_desktop.rules.battlefield.players_map import players_board
from tdgs_desktop.rules.battlefield.zones import Zone, zones_of
from tdgs_desktop.rules.combat.attacks.bombs import area_of
from tdgs_desktop.rules.combat.turns.rounds import instant_users, still_to_act
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Frozen, Id, Ref
from tdgs_desktop.rules.core.squares import Footprint, Run, Square, squares_in
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import Event, InitiativeRolled, SimpleEvent, Topic, involved_in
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
from tdgs_desktop.rules.views.log import text_of, topic_of
from tdgs_desktop.rules.views.shading import Shading, players_shading, shading_of
from tdgs_desktop.rules.views.thing_marks import ThingMark, marks_of
from tdgs_desktop.rules.views.wording.gists import gathered, gist_of, told

UNSEEN = "Someone unseen"
EVENTS_TO_A_LINE = 5  # A hit, its damage, two conditions and a fall.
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


def players_view(
    fight: Fight,
    events: Iterable[Event] = (),
    lines: int | None = None,
    times: Iterable[int | None] | None = None,
) -> EncounterView:
    """What the players may see: nobody hidden or under fog, no foe's exact HP, and no line about those.

    Its log has no more than the last `lines`. Given the events' `times`, a blow and its results make one.
    """
    whole = gm_view(fight)
    revealed = None if whole.revealed is None else squares_in(whole.revealed)

    def lit(squares: Iterable[Square]) -> tuple[Square, ...]:
        return tuple(square for square in squares if revealed is None or square in revealed)

    seen = (each for each in whole.tokens if each.id in seen_by_players(fight))
    tokens = tuple(each if each.side is Side.PARTY else each._replace(hp=None) for each in seen)
    ids, trace = {token.id for token in tokens}, whole.trace
    instant = fight.encounter.phase is Phase.INSTANT
    acting = [each.id for each in instant_users(fight)] if instant else fight.encounter.active
    if acting and ids.isdisjoint(acting):
        seeming = _seems_to_act(fight, ids)
        tokens = tuple(
            token._replace(current=fight.combatant(token.id).place_id == seeming) for token in tokens
        )
    if trace and ids.issuperset(trace.involves):
        shares = tuple(share for share in trace.shares if share[0] in ids)
        line = trace.line if lit(trace.line) == trace.line else ()
        trace = replace(trace, line=line, area=lit(trace.area), path=lit(trace.path), shares=shares, pool=0)
    else:
        trace = None
    plain = names_without_numbers(fight)
    return replace(
        whole,
        board=players_board(fight),
        tokens=tuple(x._replace(name=plain[x.name]) if x.name in plain else x for x in tokens),
        pins=tuple(
            replace(pin, squares=lit(pin.squares)) for pin in whole.pins if pin.shown and lit(pin.squares)
        ),
        fuses=tuple(replace(fuse, area=lit(fuse.area)) for fuse in whole.fuses if lit([fuse.square])),
        trace=trace,
        log=tuple(
            _renamed(line, plain)
            for line in _public(fight, zip(events, times or count(), strict=False), lines)
        ),
        shading=whole.shading and players_shading(fight, whole.shading),
        marks=tuple(
            mark._replace(at=centre(squares[0]), squares=squares)
            for mark in whole.marks
            if not mark.secret and (squares := lit(mark.squares))
        ),
        zones=tuple(
            replace(zone, squares=frozenset(lit(zone.squares)))
            for zone in whole.zones
            if zone.bearer_id in (None, *ids) and lit(zone.squares)
        ),
    )


def _seems_to_act(fight: Fight, seen: Collection[Id]) -> Id | None:
    """The place to mark in the turn of someone unseen: the one that would be acting if it were not there."""
    waiting = [each for each in still_to_act(fight) if each.id in seen and not fight.entity(each).down]
    acted = [fight.combatant(id) for id in reversed(fight.encounter.acted) if id in seen]
    last = (each for each in acted if not fight.entity(each).down)
    return next((each.place_id for each in (*sorted(waiting, key=lambda x: x.deferred), *last)), None)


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


def _public(fight: Fight, events: Iterable[tuple[Event, int | None]], lines: int | None) -> tuple[str, ...]:
    entities = {each.entity_id for each in fight.combatants if known_to_players(fight, each)}
    unseen = entities - {fight.combatant(id).entity_id for id in seen_by_players(fight)}
    public = (
        (_nameless(event, unseen), time)
        for event, time in reversed([*events])
        if _is_news(event) and entities.issuperset(involved_in(event))
    )
    latest = [*islice(public, lines and lines * EVENTS_TO_A_LINE)][::-1]
    groups = gathered((event, gist_of(event), time) for event, time in latest)[-(lines or 0) :]
    return tuple(told([*map(gist_of, group)]) or text_of(group[0]) for group in groups)


def _is_news(event: Event) -> bool:
    """Whether it is for the players, and more than the round and the order that they have before them."""
    new_round = isinstance(event, SimpleEvent) and event.kind is EventKind.ROUND_BEGAN
    return not (
        event.secret or new_round or isinstance(event, InitiativeRolled) or topic_of(event) is Topic.GM
    )


def _nameless(event: Event, unseen: Collection[Id]) -> Event:
    """The event, without the names of those whom the players cannot see."""
    named = vars(event).items() if unseen else ()
    refs: dict[str, Any] = {key: Ref(x.id, UNSEEN) for key, x in named if type(x) is Ref and x.id in unseen}
    return replace(event, **refs) if refs else event


def _renamed(line: str, names: dict[str, str]) -> str:
    for old in filter(line.__contains__, names):
        line = re.sub(rf"(?<!\w){re.escape(old)}(?![0-9])", names[old].replace("\\", r"\\"), line)
    return line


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
