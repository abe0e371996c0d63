"""An evening's play, summed up from its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tdgs_desktop.rules.core.records import Id, Ref
from tdgs_desktop.rules.model import events as ev
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.event_kinds import EventKind

BREAK_SECONDS = 6 * 60 * 60  # A longer pause parts one evening from the next.
RollEvent = ev.ActionRolled | ev.CheckRolled | ev.HideRolled


def is_play(event: ev.Event) -> bool:
    """Whether it happens only at the table, unlike what the GM also does to prepare or tidy up."""
    if isinstance(event, ev.SimpleEvent):
        return event.kind in (EventKind.ROUND_BEGAN, EventKind.SCENE_ENDED) or event.round > 0
    return isinstance(event, RollEvent | ev.ContestRolled | ev.Moved | ev.DamageTaken | ev.LootTaken)


def last_evening(campaign: Campaign, newest_first: Iterable[ev.LogLine]) -> list[ev.LogLine]:
    """The lines of the last evening of play and any since, oldest first. Rehearsals are left out."""
    lines: list[ev.LogLine] = []
    real = {None, *(each.id for each in campaign.encounters.values() if not each.rehearsal)}
    characters, played = {each.id for each in campaign.roster(Roster.CHARACTER)}, False
    for line in newest_first:
        if played and (lines[-1].time or 0) - (line.time or 0) > BREAK_SECONDS:
            break
        lines.append(line)
        # An encounter that has been deleted was no rehearsal if a character itself was in it.
        if characters.intersection(ev.involved_in(line.event)):
            real.add(line.event.encounter_id)
        played |= line.event.encounter_id in real and is_play(line.event)
    return [each for each in reversed(lines) if each.event.encounter_id in real]


class Evening:
    def __init__(self, campaign: Campaign, events: Sequence[ev.Event]) -> None:
        self._campaign = campaign
        self._party = {each.id for each in campaign.entities.values() if each.is_player}
        self._hostile = {x.entity_id for x in campaign.combatants.values() if x.was_foe}
        self.foes: dict[Id, dict[Id, Ref]] = defaultdict(dict)  # By encounter.
        self.rounds = Counter[Id]()
        self.fallen: dict[Id, ev.SimpleEvent] = {}
        self.best_roll: RollEvent | None = None
        self.xp = Counter[Ref]()
        self.loot: dict[Ref, Counter[str]] = defaultdict(Counter)
        self._last_harm: dict[Id, ev.Event] = {}
        self._felled_by: dict[Id, ev.Event | None] = {}
        for event in events:
            self._note_foes(event)
            self._note(event)

    def is_foe(self, id: Id) -> bool:
        return any(id in each for each in self.foes.values())

    def _note_foes(self, event: ev.Event) -> None:
        """A foe was fought if the party saw it act in a fight, or blows were traded with it."""
        if event.encounter_id and event.round:
            deleted = event.encounter_id not in self._campaign.encounters
            blows = isinstance(event, ev.DamageTaken) or (isinstance(event, ev.ActionRolled) and event.attack)
            for each in vars(event).values() if blows or not event.secret else ():
                gone = deleted and isinstance(each, Ref) and self._campaign.find(each.id) is None
                if isinstance(each, Ref) and (each.id in self._hostile or gone):
                    self.foes[event.encounter_id][each.id] = each

    def _note(self, event: ev.Event) -> None:
        match event:
            case ev.SimpleEvent(EventKind.ROUND_BEGAN) if event.encounter_id:
                self.rounds[event.encounter_id] += 1
            case ev.SimpleEvent(EventKind.DIED | EventKind.KNOCKED_OUT, Ref(id)):
                self.fallen[id], self._felled_by[id] = event, self._last_harm.get(id)
            case ev.SimpleEvent(EventKind.XP_GAINED | EventKind.XP_LOST, Ref() as who, number=number):
                self.xp[self._now(who)] += number if event.kind is EventKind.XP_GAINED else -number
            case ev.DamageTaken(who) | ev.HpSet(who):
                self._last_harm[who.id] = event
            case ev.TakenBack(ev.DamageTaken(who) | ev.HpSet(who)) if (
                self._felled_by.get(who.id) == event.event
            ):
                self.fallen.pop(who.id, None)
            case ev.LootTaken(who, things):
                self.loot[self._now(who)].update(things)
            case ev.ActionRolled() | ev.CheckRolled() | ev.HideRolled():
                ours = event.who is not None and event.who.id in self._party and event.result.success
                if ours and (self.best_roll is None or _merit(event) > _merit(self.best_roll)):
                    self.best_roll = event

    def _now(self, who: Ref) -> Ref:
        return record.ref if (record := self._campaign.find(who.id)) else who


def _merit(roll: RollEvent) -> tuple[int, int, int]:
    return roll.result.face, roll.result.critical, roll.result.check.needed
