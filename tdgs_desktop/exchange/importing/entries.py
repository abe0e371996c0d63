"""Matches a bundle's library entries with a campaign's."""

from collections.abc import Container
from dataclasses import replace
from itertools import count
from typing import TypeVar

from tdgs_desktop.exchange.bundle import Bundle, FileEntry
from tdgs_desktop.exchange.characters.entry_finder import Names, free_id, names_of
from tdgs_desktop.exchange.importing.completing import completed
from tdgs_desktop.exchange.importing.creature_ids import CreatureIds
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.reading.source_value import ImportMessages, SourceValue
from tdgs_desktop.exchange.reading.words import name_key, plain_punctuation, quoted, suggestion
from tdgs_desktop.exchange.starter_versions import is_superseded, is_untouched
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Roster
from tdgs_desktop.rules.model.entries import Ability, Condition, Entry
from tdgs_desktop.rules.sheet.looks import Pictured
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.limits import MAX_NAME
from tdgs_desktop.rules.validation.references import references, repointed

T = TypeVar("T")
_MOST_SUGGESTIONS = 30  # Looking for a similar name is slow, and nobody reads further.
_OPTIONS = {
    Status.CLASH: (ImportChoice.KEEP, ImportChoice.REPLACE, ImportChoice.BOTH),
    Status.CHANGED: (ImportChoice.REPLACE, ImportChoice.KEEP),
}


def copy_name(name: str, kind: str, taken: Container[tuple[str, str]]) -> str:
    """A free name for the file's version, when both are kept."""
    copies = (f"{name[: MAX_NAME - 20]} (imported{f' {number}' * (number > 1)})" for number in count(1))
    return next(copy for copy in copies if (kind, name_key(copy)) not in taken)


class LibraryImport:
    """The library as it will be, and how each file's references find their way into it."""

    def __init__(
        self, campaign: Campaign, bundle: Bundle, choices: Choices, messages: ImportMessages
    ) -> None:
        self.proposals: list[Proposal] = []
        self.valid = True  # Whether a sheet can be worked out from it.
        self._messages, self._incomplete = messages, bundle.incomplete
        self.outdated, self._packs = bundle.outdated, bundle.packs
        self._players_copy = campaign.settings.players_copy
        characters = (each for each in bundle.entities if each.roster is Roster.CHARACTER)
        self._character_files = {each.source.place.file for each in characters} - set(bundle.packs)
        self._names = names_of(campaign.library.values())
        self._known: dict[Id, Entry] = dict(campaign.library)
        self._local: dict[tuple[str, str, str], Id] = {}  # By file, noun, and the file's id or name.
        self._first: dict[tuple[str, str, str], FileEntry] = {}
        self._versions: dict[str, list[Entry]] = {}  # Each file's own version of its entries.
        matched = [
            x for each in tracked("Matching entries", bundle.entries) if (x := self._matched(campaign, each))
        ]
        self.creatures = CreatureIds(campaign, bundle, self._known)
        linked = [
            replace(each, entry=self.linked(each.entry, each.source, strict=self._knows_actions(each)))
            for each in tracked("Linking entries", matched)
        ]
        self.campaign = self._decided(campaign, completed(campaign, linked, self._names, messages), choices)

    def linked(self, value: T, source: SourceValue, *, strict: bool = True) -> T:
        """A copy with each reference, be it the file's id or a name, turned into an id of this library."""

        def find(noun: str, reference: str) -> Id:
            found = self.id_of(noun, reference, source.place.file)
            if not found and strict:
                self.valid = False
                if source.place.file not in self._incomplete:
                    entries = (x for x in self._names.values() if x.noun == noun)
                    names = (
                        x.name for x in (self.creatures.known.values() if noun == "creature" else entries)
                    )
                    advice = (
                        suggestion(reference, names)
                        if len(self._messages.problems) < _MOST_SUGGESTIONS
                        else ""
                    )
                    text = f"Neither the library nor the files have the {noun} {quoted(reference)}.{advice}"
                    self._messages.problem(source.place_holding(reference), text)
            return found or reference

        return repointed(value, find)

    def id_of(self, noun: str, reference: str, file: str) -> Id | None:
        if noun == "creature":
            return self.creatures.id_of(reference, file)
        local = self._local.get((file, noun, reference)) or self._local.get((file, noun, name_key(reference)))
        known = self._known.get(reference)
        entry = known if known and known.noun == noun else self._names.get((noun, name_key(reference)))
        return local or (entry.id if entry else None)

    def as_in(self, file: str, campaign: Campaign) -> tuple[Campaign, Names]:
        """The library as the writer of this file saw it."""
        versions = self._versions.get(file, [])
        return campaign.changed(versions), names_of([*campaign.library.values(), *versions])

    def _knows_actions(self, each: FileEntry) -> bool:
        """Reports each name in its APPLIES TO that no ability has."""
        unknown = [x for x in each.own_actions if not self.id_of("ability", x.value, x.place.file)]
        for source in unknown:
            own = (x.name for x in self._known.values() if isinstance(x, Ability) and x.base_action)
            advice = (
                suggestion(source.value, (*BaseAction, *own))
                or " Name actions such as Melee Attack or Hide, or write Universal."
            )
            self._messages.problem(source.place, f"{quoted(source.value)} is not a base action.{advice}")
            self.valid = False
        return not unknown

    def _matched(self, campaign: Campaign, each: FileEntry) -> FileEntry | None:
        entry, file = each.entry, each.source.place.file
        if not entry.name:
            return None
        name = (entry.noun, name_key(entry.name))
        if (
            self._first.setdefault((file, *name), each) is not each
            and self._first[file, *name].entry == entry
        ):
            if not entry.id:  # Each character of a party brings the entries that it uses.
                self._messages.note(each.source.place, f"{entry.name} is there twice, and counts once.")
            return None
        if (file, *name) in self._local or (file, entry.noun, entry.id) in self._local:
            text = f"The file has another {entry.noun} with the name or the id of {entry.name}."
            self._messages.problem(each.source.place_of(["name"]), text)
            return None
        by_id = self._known.get(entry.id)
        ours = by_id if by_id and by_id.noun == entry.noun else self._names.get(name)
        free = entry.id and not by_id and campaign.find(entry.id) is None
        id = ours.id if ours else entry.id if free else free_id(campaign, entry.noun, entry.name, self._known)
        self._local[file, *name] = id
        if entry.id:
            self._local[file, entry.noun, entry.id] = id
        entry = replace(entry, id=id)
        if isinstance(entry, Pictured) and isinstance(ours, Pictured):  # Older files have no emblems.
            entry = replace(entry, emblem=entry.emblem or ours.emblem)
        self._known.setdefault(id, entry)
        self._names.setdefault(name, entry)
        return replace(each, entry=entry)

    def _decided(self, campaign: Campaign, entries: list[FileEntry], choices: Choices) -> Campaign:
        library = dict(campaign.library)
        copies: dict[tuple[str, Id], Entry] = {}
        decisions = []
        for number, each in enumerate(entries):
            entry, ours, key = each.entry, library.get(each.entry.id), f"entry {number}"
            status = Status.NEW if ours is None else Status.SAME if _same(ours, entry) else Status.CLASH
            file = each.source.place.file
            given = self._first.get((file, entry.noun, name_key(entry.name)), each).entry
            if ours and status is Status.CLASH and self._is_of_another_release(ours, entry, given, file):
                status = Status.SAME
            elif ours and (ours.id in self.outdated or _only_gains_emblem(ours, entry)):
                status = Status.CHANGED
            if ours and status is Status.CLASH and choices.on_conflict is not ImportChoice.BOTH:
                status = Status.CHANGED if self.gives_way(ours, given, file) else status
            choice = choices.of(key, status, _OPTIONS[status]) if status in _OPTIONS else None
            if choice is ImportChoice.BOTH:
                copy = self._copy(campaign, entry)
                copies[each.source.place.file, entry.id] = copy
            elif status is Status.NEW or choice is ImportChoice.REPLACE:
                library[entry.id] = entry
            decisions.append((key, each, ours, status, choice))
        self._local = {
            at: copies[at[0], id].id if (at[0], id) in copies else id for at, id in self._local.items()
        }
        results: dict[str, Entry] = {}
        for key, each, _, status, choice in decisions:
            file = each.source.place.file
            version = _pointing_at_copies(each.entry, file, copies)
            self._versions.setdefault(file, []).append(version)
            if status is Status.NEW or choice in (ImportChoice.REPLACE, ImportChoice.BOTH):
                copy = copies.get((file, each.entry.id), version)
                results[key] = _as_copy(version, copy.name) if choice is ImportChoice.BOTH else version
        after = campaign.changed(results.values())
        world = after.changed(self.creatures.stand_ins)
        views = {file: world.changed(versions) for file, versions in self._versions.items()}
        for key, each, ours, status, choice in tracked("Checking entries", decisions):
            file, result = each.source.place.file, results.get(key)
            if status is not Status.SAME:
                # Beside the old version, so that a change of type is checked against those who rely on it.
                retyped = getattr(ours, "type", None) != getattr(result, "type", None)
                setting = views[file] if not result else world.changed([ours]) if ours and retyped else world
                self._check(setting, result or each.entry, each.source, bool(result))
            options = _OPTIONS.get(status, ())
            proposal = Proposal(
                key, each.entry.noun, file, status, each.entry, world, ours, result, choice, options
            )
            self.proposals.append(proposal)
        return after

    def gives_way(self, ours: Record, theirs: Record, file: str) -> bool:
        """Whether a file's record, as the file gave it, replaces ours without asking.

        In a player's copy, any file is the GM's word. Elsewhere only a pack's own version of an untouched
        starter record is: not a namesake, a character file, or an old pack that would undo an update.
        """
        if self._players_copy:
            return file in self._packs or is_untouched(ours)
        changed_there = file in self._packs and theirs.id == ours.id and not is_superseded(theirs)
        return changed_there and is_untouched(ours)

    def _is_of_another_release(self, ours: Entry, theirs: Entry, given: Entry, file: str) -> bool:
        """Whether a player's entry differs from the GM's only because their starter libraries do."""
        if self._players_copy or file not in self._character_files:
            return False
        # A pack from before emblems leaves a player's entries with the ones that they had.
        bare = replace(given, emblem="") if isinstance(given, Pictured) else given
        untouched = is_untouched(ours) and (is_untouched(given) or is_untouched(bare))
        return untouched or _only_gains_emblem(ours, theirs)

    def _copy(self, campaign: Campaign, entry: Entry) -> Entry:
        name = copy_name(entry.name, entry.noun, self._names)
        copy = replace(entry, id=free_id(campaign, entry.noun, name, self._known), name=name)
        self._known[copy.id] = self._names[entry.noun, name_key(name)] = copy
        return copy

    def _check(self, campaign: Campaign, entry: Entry, source: SourceValue, joining: bool) -> None:
        if any(id not in self._known and id not in self.creatures.known for _, id in references(entry)):
            return  # That has been reported, and by name.
        for problem in problems(campaign, entry):
            if joining or problem.path != ("name",):
                self.valid = False
                self._messages.problem(source.place_of(problem.path), f"{entry.name}: {problem.message}")


def _as_copy(entry: Entry, name: str) -> Entry:
    """The entry under a new name. A condition loses its role, which stays with the campaign's own."""
    return replace(entry, name=name, role=None) if isinstance(entry, Condition) else replace(entry, name=name)


def _pointing_at_copies(entry: Entry, file: str, copies: dict[tuple[str, Id], Entry]) -> Entry:
    """The entry, referring to the file's version of each entry of which both are kept."""

    def follow(_: str, id: Id) -> Id:
        return copies[file, id].id if (file, id) in copies else id

    return replace(repointed(entry, follow), id=follow("", entry.id)) if copies else entry


def _only_gains_emblem(ours: Entry, theirs: Entry) -> bool:
    if isinstance(ours, Pictured) and isinstance(theirs, Pictured) and theirs.emblem and not ours.emblem:
        return _same(replace(ours, emblem=theirs.emblem), theirs)
    return False


def _same(ours: Entry, theirs: Entry) -> bool:
    """Whether two entries agree but for origin, spaces and quotes, which templates and tables lose."""

    def comparable(entry: Entry) -> dict[str, object]:
        parts = vars(entry) | {"origin": None}
        return {
            name: plain_punctuation(value) if isinstance(value, str) else value
            for name, value in parts.items()
        }

    return ours == theirs or comparable(ours) == comparable(theirs)
