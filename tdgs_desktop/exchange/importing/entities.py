"""Matches a bundle's characters and creatures with a campaign's."""

from dataclasses import replace

from tdgs_desktop.exchange.bundle import FileEntity
from tdgs_desktop.exchange.characters.applying import applied
from tdgs_desktop.exchange.characters.lineage import bare, with_lineage
from tdgs_desktop.exchange.characters.merging import merged
from tdgs_desktop.exchange.characters.soundness import entity_problems
from tdgs_desktop.exchange.characters.stock import Stock, free_id
from tdgs_desktop.exchange.importing.entries import Library, copy_name
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.importing.remarks import remarks_on
from tdgs_desktop.exchange.importing.verdict import Sent, lineage_after, verdict_on
from tdgs_desktop.exchange.reading.given import Findings
from tdgs_desktop.exchange.reading.words import name_key
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.core.stats import average_stats
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.validation.references import references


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
            self._propose(key, found, stock, ours, theirs, self._sent(found, start, theirs))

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

    def _sent(self, found: FileEntity, start: Entity, theirs: Entity) -> Sent | None:
        if not (found.whole and found.revision):
            return None
        id, base = found.whole.id, found.base
        if base:
            base = replace(base, character=self._linked(base.character, found, strict=False))
        return Sent(found.revision, replace(start, id=id), replace(theirs, id=id), base)

    def _propose(
        self,
        key: str,
        found: FileEntity,
        stock: Stock,
        ours: Entity | None,
        theirs: Entity,
        sent: Sent | None,
    ) -> None:
        verdict = verdict_on(ours, theirs, sent)
        choice = self._choices.of(key, verdict.status, verdict.options) if verdict.options else None
        result = theirs if verdict.status is Status.NEW or choice is ImportChoice.REPLACE else None
        if ours and verdict.base and choice is ImportChoice.MERGE:
            result = merged(verdict.base, bare(ours), theirs)
        elif choice is ImportChoice.BOTH:
            name = copy_name(theirs.name, found.roster, self._names)
            result = replace(theirs, id=self._free_id(name), name=name)
        if result and self._names.get((found.roster, name_key(result.name)), result.id) != result.id:
            stock.remarks.append(
                f"Another {found.roster} is called {result.name}, so the name is not taken over."
            )
            result = replace(result, name=ours.name if ours else result.name)
        if result and sent and choice is not ImportChoice.BOTH:
            result = with_lineage(result, lineage_after(ours, sent))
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
