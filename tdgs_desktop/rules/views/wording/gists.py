"""Events in the fewest words, so that a blow and what came of it make one line of the log."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.event_kinds import EventKind

T = TypeVar("T")


class Gist(NamedTuple):
    to_whom: Id | None = None
    start: str = ""  # If it can start a line about them: `Odo hits Goblin 4 (13)`.
    result: str = ""  # If it can go on such a line: `7 damage`.
    changes_hp: bool = False  # Only one such goes on a line.


def gist_of(event: ev.Event) -> Gist:
    match event:
        case ev.ActionRolled(who, name, target, result, attack) if target:
            roll = f"{result.face}" + (f", {'critical' if result.critical else 'fumble'}" * bool(result.pips))
            if attack:
                verb = "hits" if result.success else "misses"
                return Gist(target.id, f"{who.name if who else name} {verb} {target.name} ({roll})")
            return Gist(
                target.id, f"{name} {'works' if result.success else 'fails'} on {target.name} ({roll})"
            )
        case ev.SimpleEvent(EventKind.USED_ON | EventKind.USED_AT, who, other, name) if who and other:
            return Gist(other.id, f"{who.name} uses {name} on {other.name}")
        case ev.SimpleEvent(EventKind.SPLASHED, who) | ev.StrayShotHit(who) if who:
            how = "The stray shot hits" if isinstance(event, ev.StrayShotHit) else "The shot splashes"
            return Gist(who.id, f"{how} {who.name}")
        case ev.DamageTaken(who, result=taken, cause=cause) if not taken.healed:
            start = f"{who.name} takes {taken.lost} damage" + (cause and f" from {cause}")
            return Gist(who.id, start, f"{taken.lost} damage" * bool(event.roll.parts and not cause), True)
        case ev.Healed(who, before, after):
            return Gist(who.id, result=f"+{after - before} HP", changes_hp=True)
        case ev.ConditionChanged(who, name, stacks=stacks) if stacks >= 0:
            return Gist(who.id, result=name)
        case ev.SimpleEvent(EventKind.DIED | EventKind.KNOCKED_OUT as kind, who) if who:
            return Gist(who.id, result="dies" if kind is EventKind.DIED else "knocked out")
    return Gist()


def gathered(events: Iterable[tuple[T, Gist, int | None]]) -> list[list[T]]:
    """Events, each given with its gist and its time, in the groups that make one line each."""
    groups: list[list[T]] = []
    line, began = list[Gist](), None
    for event, gist, time in events:
        if not (line and time == began and _goes_on(line, gist)):
            groups.append([])
            line, began = [], time
        groups[-1].append(event)
        line.append(gist)
    return groups


def _goes_on(line: list[Gist], gist: Gist) -> bool:
    """Whether an event is a result of what a line tells, given that it came next and in the same moment."""
    twice = gist.changes_hp and any(each.changes_hp for each in line)
    return bool(line[0].start and gist.result and gist.to_whom == line[0].to_whom and not twice)


def told(line: list[Gist]) -> str:
    """`Odo hits Goblin 4 (13): 7 damage, Bleeding`, or nothing if the event's own sentence is as short."""
    first, *rest = line
    if first.changes_hp and not rest:
        return ""
    return first.start + (": " + ", ".join(each.result for each in rest) if rest else "")
