"""Matches a bundle's characters and creatures with a campaign's."""

from collections import ChainMap
from dataclasses import replace

from tdgs_desktop.exchange.bundle import FileEntity
from tdgs_desktop.exchange.characters.applying import applied, with_typed
from tdgs_desktop.exchange.characters.entry_finder import EntryFinder, free_id
from tdgs_desktop.exchange.characters.lineage import as_exchanged, with_lineage
from tdgs_desktop.exchange.characters.merging import merged
from tdgs_desktop.exchange.characters.validating import imported_entity_problems
from tdgs_desktop.exchange.importing.comparing import (
    Comparison,
    IncomingCharacter,
    compare_versions,
    lineage_after,
)
from tdgs_desktop.exchange.importing.entries import LibraryImport, copy_name
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.importing.remarks import remarks_on, unearned_in
from tdgs_desktop.exchange.reading.source_value import ImportMessages
from tdgs_desktop.exchange.reading.words import name_key
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import average_stats
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.validation.references import references


class EntityImport:
    def __init__(
        self, library: LibraryImport, choices: Choices, messages: ImportMessages, before: Campaign
    ) -> None:
        self._before = before  # The campaign without any of this import.
        self.campaign = library.campaign  # Its entities stay as they were; `_entities` moves on.
        self.proposals: list[Proposal] = []
        self._library, self._choices, self._messages = library, choices, messages
        self._entities = {id: x for id, x in self.campaign.entities.items() if x.roster is not Roster.COPY}
        self._taken = ChainMap(self._entities, library.creatures.known)
        self._names = {(x.roster, name_key(x.name)): x.id for x in self._entities.values()}
        self._seen: dict[tuple[str, Roster, str], FileEntity] = {}
        self._finders: dict[str, EntryFinder] = {}

    def take(self, key: str, found: FileEntity) -> None:
        file, name = found.source.place.file, found.name
        if not name:
            return
        if (first := self._seen.setdefault((file, found.roster, name_key(name)), found)) is not found:
            # Each character of a party brings the creatures that it summons.
            if not (found.record and found.record.id and not found.revision and found.record == first.record):
                self._messages.problem(
                    found.source.place, f"The file has another {found.roster} called {name}."
                )
            return
        if file not in self._finders:
            self._finders = {file: EntryFinder(*self._library.as_in(file, self.campaign), self._messages)}
        finder, ours = self._finders[file], self._ours(found)
        finder.remarks = []
        start = self._start(found, ours, finder)
        if start is None or not self._library.valid:
            return
        theirs = applied(finder, start, found.layout, found.source) if found.layout else start
        theirs = with_typed(finder, theirs, found.typed) if found.typed else theirs
        if theirs is start or self._is_valid(theirs, found, finder):
            self._propose(key, found, finder, ours, theirs, self._incoming(found, start, theirs))

    def _ours(self, found: FileEntity) -> Entity | None:
        by_id = self._entities.get(found.record.id) if found.record else None
        if by_id and by_id.roster is found.roster:
            return by_id
        return self._entities.get(self._names.get((found.roster, name_key(found.name)), ""))

    def _free_id(self, name: str) -> str:
        return free_id(self.campaign, "creature", name, self._taken)

    def _new_id(self, found: FileEntity) -> Id:
        given = found.record.id if found.record else ""
        if found.roster is Roster.BESTIARY:
            return self._library.creatures.id_of(given or found.name, found.source.place.file) or given
        free = given and self.campaign.find(given) is None and given not in self._taken
        return given if free else self._free_id(found.name)

    def _start(self, found: FileEntity, ours: Entity | None, finder: EntryFinder) -> Entity | None:
        """The entity that the plain layout, if there is one, is applied to."""
        if found.record is None:
            kind = "Player" if found.roster is Roster.CHARACTER else "Creature"
            return as_exchanged(
                ours or Entity(id=self._new_id(found), name=found.name, roster=found.roster, type=kind)
            )
        entity = replace(self._linked(found.record, found), id=ours.id if ours else self._new_id(found))
        if ours and found.roster is Roster.BESTIARY and not (found.revision or entity.notes):
            entity = replace(entity, notes=ours.notes)  # A summoned creature travels without them.
        if ours and found.roster is Roster.BESTIARY and not entity.emblem:
            entity = replace(entity, emblem=ours.emblem)  # Older files have no emblems.
        if not (self._library.valid and self._is_valid(entity, found, finder)):
            return None
        return at_full_hp(finder.campaign, entity) if found.at_full_health else entity

    def _linked(self, entity: Entity, found: FileEntity, *, strict: bool = True) -> Entity:
        def ability(id: str) -> str:
            return self._library.id_of("ability", id, found.source.place.file) or id

        def trigger(key: str) -> str:
            carrier, slash, number = key.rpartition("/")
            return ability(carrier) + slash + number

        entity = self._library.linked(entity, found.source, strict=strict)
        return replace(
            as_exchanged(entity),
            stats=average_stats() | entity.stats,
            encounter_id=None,
            classes=tuple(replace(x, passed_over=tuple(map(ability, x.passed_over))) for x in entity.classes),
            spent={ability(id): count for id, count in entity.spent.items()},
            drained={ability(id): count for id, count in entity.drained.items()},
            fired={trigger(key): cooldown for key, cooldown in entity.fired.items()},
        )

    def _is_valid(self, entity: Entity, found: FileEntity, finder: EntryFinder) -> bool:
        faults = list(imported_entity_problems(finder.campaign, entity))
        for fault in faults:
            self._messages.problem(found.source.place_of(fault.path), f"{entity.name}: {fault.message}")
        return not faults

    def _incoming(self, found: FileEntity, start: Entity, theirs: Entity) -> IncomingCharacter | None:
        if not (found.record and found.revision):
            return None
        id, base = found.record.id, found.base
        if base:
            base = replace(base, character=self._linked(base.character, found, strict=False))
        return IncomingCharacter(found.revision, replace(start, id=id), replace(theirs, id=id), base)

    def _propose(
        self,
        key: str,
        found: FileEntity,
        finder: EntryFinder,
        ours: Entity | None,
        theirs: Entity,
        incoming: IncomingCharacter | None,
    ) -> None:
        comparison = compare_versions(ours, theirs, incoming)
        if ours and (ours.id in self._library.outdated or self._gives_way(ours, found, comparison)):
            comparison = Comparison(Status.CHANGED, (ImportChoice.REPLACE, ImportChoice.KEEP))
        choice = self._choices.of(key, comparison.status, comparison.options) if comparison.options else None
        result = theirs if comparison.status is Status.NEW or choice is ImportChoice.REPLACE else None
        if ours and comparison.base and choice is ImportChoice.MERGE:
            result = merged(comparison.base, as_exchanged(ours), theirs)
        elif choice is ImportChoice.BOTH:
            name = copy_name(theirs.name, found.roster, self._names)
            result = replace(theirs, id=self._free_id(name), name=name)
        if result and self._names.get((found.roster, name_key(result.name)), result.id) != result.id:
            finder.remarks.append(
                f"Another {found.roster} is called {result.name}, so the name is not taken over."
            )
            result = replace(result, name=ours.name if ours else result.name)
        if result and incoming and choice is not ImportChoice.BOTH:
            result = with_lineage(result, lineage_after(ours, incoming))
        if result:
            self._add_made_entries(result, finder, found)
            self._entities[result.id] = result
            self._names[found.roster, name_key(result.name)] = result.id
        elif not found.record and comparison.status is Status.SAME:
            finder.remarks.clear()
        context = self.campaign if result else finder.campaign
        remarks = (comparison.why, *finder.remarks, *remarks_on(context, found, result, ours))
        gains: list[str] = []
        if comparison.status is not Status.SAME:
            gains = unearned_in(self._before, context, result or theirs, ours)
        self.proposals.append(
            Proposal(
                key, found.roster.value, found.source.place.file, comparison.status, theirs, finder.campaign,
                ours, result, choice, comparison.options, tuple(filter(None, remarks)), tuple(gains),
            )
        )  # fmt: skip

    def _gives_way(self, ours: Entity, found: FileEntity, comparison: Comparison) -> bool:
        if comparison.status is not Status.CLASH or self._choices.on_conflict is ImportChoice.BOTH:
            return False
        creature = found.record if found.roster is Roster.BESTIARY else None
        return creature is not None and self._library.gives_way(ours, creature, found.source.place.file)

    def _add_made_entries(self, entity: Entity, finder: EntryFinder, found: FileEntity) -> None:
        """Adds to the library those entries made for a layout that the entity uses."""
        for _, id in references(entity):
            if id in finder.made and id not in self.campaign.library:
                entry, why = finder.made[id]
                self.campaign = self.campaign.changed([entry])
                file = found.source.place.file
                made = Proposal(
                    id, entry.noun, file, Status.NEW, entry, finder.campaign, result=entry, remarks=(why,)
                )
                self.proposals.append(made)
