"""The encounter as the players may see it. `players_view` alone decides that."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.numbering import names_without_numbers
from tdgs_desktop.rules.battlefield.perception import clear_of_fog, known_to_players, seen_by_players
from tdgs_desktop.rules.battlefield.players_map import players_board
from tdgs_desktop.rules.combat.turns.rounds import instant_users, still_to_act
from tdgs_desktop.rules.core.records import Id, Ref
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import (
    Event,
    InitiativeRolled,
    RollCorrected,
    SimpleEvent,
    TextEvent,
    Topic,
    involved_in,
)
from tdgs_desktop.rules.views.encounter_view import EncounterView, gm_view
from tdgs_desktop.rules.views.log import text_of, topic_of
from tdgs_desktop.rules.views.shading import players_shading
from tdgs_desktop.rules.views.wording.gists import gathered, gist_of, told

UNSEEN = "Someone unseen"
EVENTS_TO_A_LINE = 5  # A hit, its damage, two conditions and a fall.


def players_view(
    fight: Fight,
    events: Iterable[Event] = (),
    lines: int | None = None,
    times: Iterable[int | None] | None = None,
) -> EncounterView:
    """What the players may see: nobody hidden or under fog, no foe's exact HP, and no line about those.

    Its log has no more than the last `lines`. Given the events' `times`, a blow and its results make one.
    """
    whole, shown = gm_view(fight), partial(clear_of_fog, fight)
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
        line = trace.line if shown(trace.line) == trace.line else ()
        trace = replace(
            trace, line=line, area=shown(trace.area), path=shown(trace.path), shares=shares, pool=0
        )
    else:
        trace = None
    plain = names_without_numbers(fight)
    return replace(
        whole,
        board=players_board(fight),
        tokens=tuple(x._replace(name=plain[x.name]) if x.name in plain else x for x in tokens),
        pins=tuple(
            replace(pin, squares=shown(pin.squares)) for pin in whole.pins if pin.shown and shown(pin.squares)
        ),
        fuses=tuple(replace(fuse, area=shown(fuse.area)) for fuse in whole.fuses if shown([fuse.square])),
        trace=trace,
        log=tuple(
            _renamed(line, plain)
            for line in _public(fight, zip(events, times or count(), strict=False), lines)
        ),
        shading=whole.shading and players_shading(fight, whole.shading),
        marks=tuple(
            mark._replace(at=centre(squares[0]), squares=squares)
            for mark in whole.marks
            if not mark.secret and (squares := shown(mark.squares))
        ),
        zones=tuple(
            replace(zone, squares=frozenset(shown(zone.squares)))
            for zone in whole.zones
            if zone.bearer_id in (None, *ids) and shown(zone.squares)
        ),
    )


def _seems_to_act(fight: Fight, seen: Collection[Id]) -> Id | None:
    """The place to mark in the turn of someone unseen: the one that would be acting if it were not there."""
    waiting = [each for each in still_to_act(fight) if each.id in seen and not fight.entity(each).down]
    acted = [fight.combatant(id) for id in reversed(fight.encounter.acted) if id in seen]
    last = (each for each in acted if not fight.entity(each).down)
    return next((each.place_id for each in (*sorted(waiting, key=lambda x: x.deferred), *last)), None)


def _public(fight: Fight, events: Iterable[tuple[Event, int | None]], lines: int | None) -> tuple[str, ...]:
    known = {each.entity_id for each in fight.combatants if known_to_players(fight, each)}
    everyone = map(fight.combatant, (*fight.encounter.members, *fight.encounter.departed))
    met = {each.entity_id for each in everyone if not each.hidden}  # What they saw of a fight stays.
    public = (
        (_nameless(event), time)
        for event, time in reversed([*events])
        if _is_news(event) and (met if event.round else known).issuperset(involved_in(event))
    )
    latest = [*islice(public, lines and lines * EVENTS_TO_A_LINE)][::-1]
    groups = gathered((event, gist_of(event), time) for event, time in latest)[-(lines or 0) :]
    return tuple(told([*map(gist_of, group)]) or text_of(group[0]) for group in groups)


def _is_news(event: Event) -> bool:
    """Whether it is for the players, and more than the round and the order that they have before them."""
    if isinstance(event, RollCorrected):
        return event.roll.result.success and not event.secret
    new_round = isinstance(event, SimpleEvent) and event.kind is EventKind.ROUND_BEGAN
    return not (
        event.secret or new_round or isinstance(event, InitiativeRolled) or topic_of(event) is Topic.GM
    )


def _nameless(event: Event) -> Event:
    """The event, without the names of those whom the players could not see as it happened."""
    if isinstance(event, RollCorrected):  # Without the bonus, which is part of the sum.
        return TextEvent(f"Corrected: {text_of(_nameless(event.roll))}")
    unseen = event.unseen
    named = vars(event).items() if unseen else ()
    refs: dict[str, Any] = {key: Ref(x.id, UNSEEN) for key, x in named if type(x) is Ref and x.id in unseen}
    return replace(event, **refs) if refs else event


def _renamed(line: str, names: dict[str, str]) -> str:
    for old in filter(line.__contains__, names):
        line = re.sub(rf"(?<!\w){re.escape(old)}(?![0-9])", names[old].replace("\\", r"\\"), line)
    return line
