"""What one saved change did, as far as the players saw it: read from its events and from their two views."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import watched_by_players
from tdgs_desktop.rules.combat.movement.routes import route_to
from tdgs_desktop.rules.core.records import Frozen, Id, Ref
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.segments import Point, centre
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.views.encounter_view import EncounterView, Token
from tdgs_desktop.rules.views.players.mirror import Odds

LONGEST_WAY = 40  # Squares. One who went round walls for longer than this simply appears.
_USES = (EventKind.USED, EventKind.USED_AT, EventKind.USED_ON)


class Tone(Enum):
    HARM = auto()
    HEALING = auto()
    PLAIN = auto()


class Roll(NamedTuple):
    roller_id: Id | None
    name: str
    target: str
    face: int
    needed: int | None  # None: the GM keeps it back.
    success: bool
    verdict: str


class Strike(NamedTuple):
    by: Id
    at: Id
    hit: bool


class FloatingText(NamedTuple):
    """What floats up from a token."""

    id: Id
    text: str
    tone: Tone


class Spoils(NamedTuple):
    xp: tuple[tuple[Token, int], ...]
    loot: tuple[tuple[str, int], ...]
    after_a_fight: bool = True


class Replay(Frozen):
    walks: tuple[tuple[Id, tuple[Point, ...]], ...] = ()  # The middle of each token, along its way.
    forced: frozenset[Id] = frozenset()  # Those of them who moved because they were hit.
    arrivals: frozenset[Id] = frozenset()  # Those who have come into sight.
    rolls: tuple[Roll, ...] = ()
    strikes: tuple[Strike, ...] = ()
    throw: tuple[Point, ...] = ()  # From the hand to where it landed, and on to where it rolled.
    aimed_at: Point | None = None  # Of the throw.
    spray: tuple[Point, ...] = ()  # From the muzzle to the end of a splashing shot.
    bursts: tuple[tuple[Square, ...], ...] = ()
    fiery: bool = False  # The bursts are of a bomb or of fire.
    figures: tuple[FloatingText, ...] = ()


def replay_of(
    fight: Fight, before: EncounterView, after: EncounterView, events: Sequence[ev.Event], odds: Odds
) -> Replay:
    """What to animate for one saved change.

    `before` and `after` are players' views. Nobody who is not in the second takes any part.
    """
    tokens = {fight.combatant(each.id).entity_id: each for each in after.tokens}
    public = [each for each in events if not each.secret and tokens.keys() >= set(ev.involved_in(each))]
    were = {each.id: each for each in before.tokens}
    routes = {tokens[each.who.id].id: each.squares for each in public if isinstance(each, ev.Moved)}
    moved = (x for x in after.tokens if x.id not in were or were[x.id].place != x.place)
    walks = {x.id: _way(fight, after, were.get(x.id), x, routes.get(x.id, ())) for x in moved}
    uses = [use for each in public if (use := _use(each, tokens))]
    trace = after.trace
    user = next((by for name, by, _, _ in reversed(uses) if trace and name == trace.label), None)
    hand = (user.place.centre,) if user and user.place else ()
    line = tuple(map(centre, trace.line)) if trace and hand else ()
    went_off = any(isinstance(x, ev.SimpleEvent) and x.kind is EventKind.WENT_OFF for x in public)
    burns = any(isinstance(each, ev.DamageTaken) and "Fire" in each.roll.amounts for each in public)
    left = {fuse.square for fuse in after.fuses}
    bursts = [fuse.area for fuse in before.fuses if went_off and fuse.square not in left]
    return Replay(
        walks=tuple((id, way) for id, way in walks.items() if way),
        forced=frozenset(tokens[each.who.id].id for each in public if isinstance(each, ev.Forced)),
        arrivals=frozenset(id for id, way in walks.items() if not way or id not in were),
        rolls=tuple(roll for each in public if (roll := _roll(each, tokens, odds))),
        strikes=tuple(
            Strike(by.id, at.id, hit) for _, by, at, hit in uses if at and by.place and at.place and not hand
        ),
        throw=(*hand, *(line[1:] or line)) if line else (),
        aimed_at=line[0] if line else None,
        spray=(*hand, centre(trace.path[-1])) if trace and hand and trace.path else (),
        bursts=tuple(filter(None, (trace.area if trace and hand else (), *bursts))),
        fiery=bool(line) or went_off or burns,
        figures=tuple(figure for each in public for figure in _figures(each, tokens)),
    )


def spoils_of(fight: Fight, view: EncounterView, events: Sequence[ev.Event]) -> Spoils | None:
    """What the party won, if these events end a fight or share out loot."""
    over = any(isinstance(each, ev.SimpleEvent) and each.kind is EventKind.SCENE_ENDED for each in events)
    party = {fight.combatant(each.id).entity_id: each for each in view.tokens if each.side is Side.PARTY}
    xp, loot = [], dict[str, int]()
    for event in events:
        match event:
            case ev.SimpleEvent(EventKind.XP_GAINED, Ref(id), number=number) if id in party:
                xp.append((party[id], number))
            case ev.LootTaken(Ref(id), things) if id in party or id == fight.campaign.stash.id:
                loot |= {name: loot.get(name, 0) + count for name, count in things.items()}
    return Spoils(tuple(xp), tuple(loot.items()), over) if over or loot else None


def _use(event: ev.Event, tokens: dict[Id, Token]) -> tuple[str, Token, Token | None, bool] | None:
    """An action's name, its user and target, and whether it worked."""
    match event:
        case ev.ActionRolled(Ref(id), name, target, result):
            return name, tokens[id], tokens[target.id] if target else None, result.success
        case ev.SimpleEvent(kind, Ref(id), target, name) if kind in _USES:
            return name, tokens[id], tokens[target.id] if target else None, True
    return None


def _roll(event: ev.Event, tokens: dict[Id, Token], odds: Odds) -> Roll | None:
    def shown(who: Ref | None, name: str, target: str, result: CheckResult, attack: bool) -> Roll:
        verdict = ("Miss", "Hit")[result.success] if attack else ("Failure", "Success")[result.success]
        verdict = ("Critical" if result.critical else "Fumble") if result.pips else verdict
        needed = result.check.needed if odds is Odds.FIGURES else None
        roller_id = tokens[who.id].id if who else None
        return Roll(roller_id, name, target, result.face, needed, result.success, verdict)

    match event:
        case ev.ActionRolled(who, name, target, result, attack):
            return shown(who, name, tokens[target.id].name if target else "", result, attack)
        case ev.CheckRolled(who, name, result):
            return shown(who, name, "", result, False)
    return None


def _figures(event: ev.Event, tokens: dict[Id, Token]) -> Iterator[FloatingText]:
    match event:
        case ev.DamageTaken(Ref(id), result=result):
            yield FloatingText(tokens[id].id, f"−{result.lost}" if result.lost else "0", Tone.HARM)
        case ev.Healed(Ref(id), before, after):
            yield FloatingText(tokens[id].id, f"+{after - before}", Tone.HEALING)
        case ev.ConditionChanged(Ref(id), name, _, stacks) if stacks > 0:
            yield FloatingText(tokens[id].id, name, Tone.PLAIN)


def _way(
    fight: Fight, view: EncounterView, was: Token | None, token: Token, route: tuple[Square, ...]
) -> tuple[Point, ...]:
    """The last stretch of a token's way that the players watched. Empty if they saw none of it."""
    end, start, board = token.place, was.place if was else None, view.board
    if not (end and board):
        return ()
    stop, party = (end.x, end.y), token.side is Side.PARTY
    way = [(start.x, start.y)] if start else []
    if stop in route:  # An opportunity attack may have stopped it short.
        way += route[: route.index(stop) + 1]
    elif start and board.clear(start.centre, end.centre):
        way.append(stop)
    elif start and party and (back := route_to(fight, fight.combatant(token.id), way[0], limit=LONGEST_WAY)):
        way = [*reversed(back.squares), stop]
    places = [Footprint(*each, end.size) for each in way]
    unseen = [n for n, place in enumerate(places) if not (party or watched_by_players(fight, place))]
    places = places[max(unseen, default=-1) + 1 :]
    return tuple(place.centre for place in places) if len(places) > 1 else ()
