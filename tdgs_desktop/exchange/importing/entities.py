"""Matches a bundle's characters and creatures with a campaign's."""

from dataclasses import dataclass, replace

from tdgs_desktop.exchange.bundle import FileEntity
from tdgs_desktop.exchange.characters.applying import applied
from tdgs_desktop.exchange.characters.lineage import bare, digest, last_imported, remembering
from tdgs_desktop.exchange.characters.merging import assumed_base, merged
from tdgs_desktop.exchange.characters.soundness import entity_problems
from tdgs_desktop.exchange.characters.stock import Stock, free_id
from tdgs_desktop.exchange.importing.entries import Library, copy_name
from tdgs_desktop.exchange.importing.proposal import Choice, Choices, Proposal, Status
from tdgs_desktop.exchange.importing.remarks import remarks_on
from tdgs_desktop.exchange.reading.given import Findings
from tdgs_desktop.exchange.reading.words import name_key
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.characters.entity import Entity, Roster
from tdgs_desktop.rules.library.references import references
from tdgs_desktop.rules.stats import average_stats

_K, _R, _B, _M = Choice.KEEP, Choice.REPLACE, Choice.BOTH, Choice.MERGE


@dataclass(frozen=True)
class _Verdict:
    status: Status
    options: tuple[Choice, ...] = ()
    base: Entity | None = None
    why: str = ""


class Rosters:
    def __init__(self, library: Library, choices: Choices, findings: Findings) -> None:
        self.campaign = library.campaign  # Its entities stay as they were; `_entities` moves on.
        self.proposals: list[Proposal] = []
        self._library, self._choices, self._findings = library, choices, findings
        self._entities = {id: x for id, x in self.campaign.entities.items() if x.roster is not Roster.COPY}
        self._names = {(x.roster, name_key(x.name)): x.id for x in self._entities.values()}
        self._seen: set[tuple[str, Roster, str]] = set()
        self._stocks: dict[str, Stock] = {}

    def take(self, key: str, found: FileEntity) -> None:
        file, name = found.given.place.file, found.name
        if not name:
            return
        if (file, found.roster, name_key(name)) in self._seen:
            self._findings.problem(found.given.place, f"The file has another {found.roster} called {name}.")
            return
        self._seen.add((file, found.roster, name_key(name)))
        if file not in self._stocks:
            self._stocks = {file: Stock(*self._library.as_in(file, self.campaign), self._findings)}
        stock, ours = self._stocks[file], self._ours(found)
        stock.remarks = []
        start = self._start(found, ours, stock)
        if start is None or not self._library.sound:
            return
        theirs = applied(stock, start, found.layout, found.given) if found.layout else start
        if theirs is start or self._is_sound(theirs, found, stock):
            self._propose(key, found, stock, ours, start, theirs)

    def _ours(self, found: FileEntity) -> Entity | None:
        by_id = self._entities.get(found.whole.id) if found.whole else None
        if by_id and by_id.roster is found.roster:
            return by_id
        return self._entities.get(self._names.get((found.roster, name_key(found.name)), ""))

    def _free_id(self, name: str) -> str:
        return free_id(self.campaign, "creature", name, self._entities)

    def _start(self, found: FileEntity, ours: Entity | None, stock: Stock) -> Entity | None:
        """What the plain layout, if there is one, is applied to."""
        if found.whole is None:
            kind = "Player" if found.roster is Roster.CHARACTER else "Creature"
            return bare(
                ours or Entity(id=self._free_id(found.name), name=found.name, roster=found.roster, type=kind)
            )
        entity = self._linked(found.whole, found)
        free = entity.id and self.campaign.find(entity.id) is None and entity.id not in self._entities
        entity = replace(entity, id=ours.id if ours else entity.id if free else self._free_id(found.name))
        if not (self._library.sound and self._is_sound(entity, found, stock)):
            return None
        return at_full_hp(stock.campaign, entity) if found.unhurt else entity

    def _linked(self, entity: Entity, found: FileEntity, *, strict: bool = True) -> Entity:
        def ability(id: str) -> str:
            return self._library.id_of("ability", id, found.given.place.file) or id

        entity = self._library.linked(entity, found.given, strict=strict)
        return replace(
            bare(entity),
            stats=average_stats() | entity.stats,
            encounter_id=None,
            classes=tuple(replace(x, passed_over=tuple(map(ability, x.passed_over))) for x in entity.classes),
            spent={ability(id): count for id, count in entity.spent.items()},
            drained={ability(id): count for id, count in entity.drained.items()},
        )

    def _is_sound(self, entity: Entity, found: FileEntity, stock: Stock) -> bool:
        faults = list(entity_problems(stock.campaign, entity))
        for fault in faults:
            self._findings.problem(found.given.place_of(fault.path), f"{entity.name}: {fault.message}")
        return not faults

    def _verdict(self, found: FileEntity, ours: Entity | None, start: Entity, theirs: Entity) -> _Verdict:
        if ours is None or bare(ours) == theirs:
            return _Verdict(Status.SAME if ours else Status.NEW)
        mine, its = last_imported(ours), found.base
        ids = {ours.id, mine and mine.character.id} & {
            found.whole and found.whole.id,
            its and its.character.id,
        }
        if not (found.revision and ids - {None}):
            return _Verdict(Status.CLASH, (_K, _R, _B))
        unclear = (_K, _M, _R, _B)
        if mine and (found.revision < mine.revision or digest(self._as_sent(found, theirs)) in mine.earlier):
            why = "The file is older than one that was imported before."
            return _Verdict(Status.CLASH, unclear, assumed_base(bare(ours), theirs), why)
        if (mine and (mine.revision, mine.character)) == (its and (its.revision, its.character)):
            if start == theirs:
                why = (
                    "The file is from this campaign or a copy of it, so nothing tells which side has changed."
                )
                return _Verdict(Status.CLASH, unclear, assumed_base(bare(ours), theirs), why)
            base = start  # It was exported from here, and then edited by hand.
        elif its and (mine is None or its.revision > mine.revision):
            base = self._linked(its.character, found, strict=False)
        else:
            base = mine.character if mine else start
        base = replace(base, id=ours.id)
        if base == theirs:
            return _Verdict(Status.SAME, why="Nothing in the file is new, and what has changed here stays.")
        if base == bare(ours):
            return _Verdict(Status.CHANGED, (_R, _K, _B))
        why = "It has changed both here and in the file since the export."
        return _Verdict(Status.BOTH_CHANGED, (_M, _R, _K, _B), base, why)

    def _as_sent(self, found: FileEntity, theirs: Entity) -> Entity:
        return replace(theirs, id=found.whole.id) if found.whole else theirs

    def _propose(
        self, key: str, found: FileEntity, stock: Stock, ours: Entity | None, start: Entity, theirs: Entity
    ) -> None:
        verdict = self._verdict(found, ours, start, theirs)
        choice = self._choices.of(key, verdict.status, verdict.options) if verdict.options else None
        result = theirs if verdict.status is Status.NEW or choice is _R else None
        if ours and verdict.base and choice is _M:
            result = merged(verdict.base, bare(ours), theirs)
        elif choice is _B:
            name = copy_name(theirs.name, found.roster, self._names)
            result = replace(theirs, id=self._free_id(name), name=name)
        if result and self._names.get((found.roster, name_key(result.name)), result.id) != result.id:
            stock.remarks.append(
                f"Another {found.roster} is called {result.name}, so the name is not taken over."
            )
            result = replace(result, name=ours.name if ours else result.name)
        if result and found.revision and choice is not _B:
            before = last_imported(ours) if ours else None
            result = remembering(result, found.revision, self._as_sent(found, theirs), before)
        if result:
            self._stock_up(result, stock, found)
            self._entities[result.id] = result
            self._names[found.roster, name_key(result.name)] = result.id
        elif not found.whole and verdict.status is Status.SAME:
            stock.remarks.clear()
        world = self.campaign if result else stock.campaign
        remarks = (verdict.why, *stock.remarks, *remarks_on(world, found, result, ours))
        self.proposals.append(
            Proposal(
                key, found.roster.value, found.given.place.file, verdict.status, theirs, stock.campaign,
                ours, result, choice, verdict.options, tuple(filter(None, remarks)),
            )
        )  # fmt: skip

    def _stock_up(self, entity: Entity, stock: Stock, found: FileEntity) -> None:
        """Of the entries made for a layout, only those that are used join the library."""
        for _, id in references(entity):
            if id in stock.made and id not in self.campaign.library:
                entry, why = stock.made[id]
                self.campaign = self.campaign.changed([entry])
                file = found.given.place.file
                made = Proposal(
                    id, entry.noun, file, Status.NEW, entry, stock.campaign, result=entry, remarks=(why,)
                )
                self.proposals.append(made)
