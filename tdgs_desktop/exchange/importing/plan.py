"""What importing a bundle into a campaign would do. Making a plan changes nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.characters.entry_finder import free_id
from tdgs_desktop.exchange.importing.entities import EntityImport
from tdgs_desktop.exchange.importing.entries import LibraryImport, copy_name
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice, Proposal, Status
from tdgs_desktop.exchange.reading.source_value import ImportMessage, ImportMessages
from tdgs_desktop.exchange.reading.words import name_key, quoted
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.core.records import Frozen, Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, Settings
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.party.settings import LIMITS, SQUARE_SIZES
from tdgs_desktop.rules.validation.limits import MAX_NAME
from tdgs_desktop.rules.validation.references import repointed, with_referents

_RULE_LIMITS: dict[str, tuple[float, float]] = {**LIMITS, "square_size": SQUARE_SIZES}


class ImportPlan(Frozen):
    campaign: Campaign  # What it was made against.
    proposals: list[Proposal]
    problems: list[ImportMessage]
    notes: list[ImportMessage]
    pictures: dict[Id, bytes]  # To be stored as it is carried out.

    @property
    def records(self) -> list[Record]:
        return [each.result for each in self.proposals if each.result]

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to decide, and nothing was skipped or assumed."""
        undecided = any(each.status in (Status.CLASH, Status.BOTH_CHANGED) for each in self.proposals)
        return not (self.problems or self.notes or undecided)

    @property
    def summary(self) -> str:
        counts = Counter(each.outcome for each in self.proposals)
        return (
            ", ".join(f"{outcome.lower()}: {count:,}" for outcome, count in counts.items()).capitalize() + "."
        )


class ApplyImport(Command):
    """Puts a plan's records into the campaign. Its pictures must be stored with it."""

    plan: ImportPlan
    what: str = ""  # The files, for the undo label.

    def undo_label(self, campaign: Campaign) -> str:
        return f"Import {self.what}".strip()

    def run(self, draft: Draft) -> None:
        if self.plan.problems:
            raise Refusal(*map(str, self.plan.problems))
        if draft.campaign is not self.plan.campaign:
            raise Refusal("The campaign has changed since this import was previewed.")
        draft.put(*self.plan.records)


def plan_import(campaign: Campaign, bundle: Bundle, choices: Choices | None = None) -> ImportPlan:
    choices = choices or Choices()
    messages = ImportMessages(list(bundle.messages.problems), list(bundle.messages.notes))
    library = LibraryImport(campaign, bundle, choices, messages)
    house_rules = list(_house_rules(library, bundle, choices, messages))
    rosters = EntityImport(library, choices, messages, campaign)
    for number, found in enumerate(tracked("Checking characters and creatures", bundle.entities)):
        rosters.take(f"entity {number}", found)
    proposals = [
        *house_rules,
        *_summoning_copies(library.proposals, rosters.proposals),
        *rosters.proposals,
        *_maps(campaign, bundle, choices),
    ]
    if bundle.deleted:
        proposals = list(_sparing_deletions(proposals, bundle.deleted, choices))
    results = (each.result for each in proposals)
    ids = {
        x.portrait_id if isinstance(x, Entity) else x.picture_id
        for x in results
        if isinstance(x, Entity | BattleMap)
    }
    pictures = {id: data for id, data in bundle.pictures.items() if id in ids}
    return ImportPlan(campaign, proposals, _in_order(messages.problems), _in_order(messages.notes), pictures)


def _sparing_deletions(
    proposals: list[Proposal], deleted: frozenset[Id], choices: Choices
) -> Iterator[Proposal]:
    """The proposals, with what the GM deleted left out, unless it is asked for or another record needs it."""
    results = {each.key: each.result for each in proposals if each.result}
    gone = {each.key for each in proposals if each.status is Status.NEW and each.theirs.id in deleted}
    asked = {key for key in gone if choices.each.get(key) is ImportChoice.RESTORE}
    wanted = (record for key, record in results.items() if key in asked or key not in gone)
    needed = {each.id for each in with_referents(Campaign().changed(results.values()), wanted)}
    options = (ImportChoice.LEAVE_OUT, ImportChoice.RESTORE)
    for each in proposals:
        again = replace(each, status=Status.DELETED, choice=ImportChoice.RESTORE, options=options)
        if each.key not in gone:
            yield each
        elif each.key in asked:
            yield again
        elif each.theirs.id in needed:
            yield replace(again, options=(), remarks=("Something else in this update needs it.",))
        else:
            yield replace(again, choice=ImportChoice.LEAVE_OUT, result=None)


def _summoning_copies(entries: list[Proposal], entities: list[Proposal]) -> Iterator[Proposal]:
    """The entries, each summoning its own file's version of any creature of which both are kept."""
    copies: dict[str, dict[Id, Id]] = {}
    for each in entities:
        if each.choice is ImportChoice.BOTH and each.ours and each.result:
            copies.setdefault(each.file, {})[each.ours.id] = each.result.id
    for each in entries:
        yield replace(each, result=_with_ids(each.result, copies[each.file])) if each.file in copies else each


def _with_ids(record: Record | None, new_ids: dict[Id, Id]) -> Record | None:
    return repointed(record, lambda _, id: new_ids.get(id, id))


def _in_order(messages: list[ImportMessage]) -> list[ImportMessage]:
    files = {file: number for number, file in enumerate(dict.fromkeys(x.place.file for x in messages))}
    return sorted(
        dict.fromkeys(messages), key=lambda x: (files[x.place.file], x.place.sheet, x.place.line or 0)
    )


def _house_rules(
    library: LibraryImport, bundle: Bundle, choices: Choices, messages: ImportMessages
) -> Iterator[Proposal]:
    campaign = library.campaign
    ours = campaign.settings
    for number, (source, rules) in enumerate(bundle.house_rules):
        for name, (low, high) in _RULE_LIMITS.items():
            if not low <= rules.get(name, low) <= high:
                messages.problem(source.place_of([name]), f"It must be {low} to {high}, not {rules[name]}.")
        if not 0 < len(rules.get("square_unit", ours.square_unit).strip()) <= MAX_NAME:
            messages.problem(source.place_of(["square_unit"]), "A unit is needed, such as ft or m.")
        for name, noun in (("allowed_races", "race"), ("allowed_classes", "class")):
            found = {each: library.id_of(noun, each, source.place.file) for each in rules.get(name, ())}
            for missing in (each for each, id in found.items() if not id):
                messages.note(source.place_of([name]), f"There is no {noun} {quoted(missing)} to allow.")
            if name in rules:
                rules = rules | {name: tuple(filter(None, found.values()))}
        key, theirs = f"rules {number}", replace(ours, **rules)
        # A campaign with no house rules of its own has nothing to lose.
        untouched = ours.players_copy or all(getattr(ours, name) == getattr(Settings, name) for name in rules)
        status = Status.SAME if theirs == ours else Status.CHANGED if untouched else Status.CLASH
        options = () if theirs == ours else (ImportChoice.REPLACE, ImportChoice.KEEP)
        choice = choices.of(key, status, options) if options else None
        result = theirs if choice is ImportChoice.REPLACE else None
        yield Proposal(
            key, "house rules", source.place.file, status, theirs, campaign, ours, result, choice, options
        )
        ours = result or ours


def _maps(campaign: Campaign, bundle: Bundle, choices: Choices) -> Iterator[Proposal]:
    maps = {("map", name_key(each.name)): each for each in campaign.maps.values()}
    for number, (place, theirs) in enumerate(bundle.maps):
        key, ours = f"map {number}", maps.get(("map", name_key(theirs.name)))
        taken = {each.id for each in maps.values()}
        theirs = replace(theirs, id=ours.id if ours else free_id(campaign, "map", theirs.name, taken))
        status = Status.NEW if ours is None else Status.SAME if ours == theirs else Status.CLASH
        options: tuple[ImportChoice, ...] = ()
        remarks: tuple[str, ...] = ()
        if ours and status is Status.CLASH:
            options = (ImportChoice.KEEP, ImportChoice.REPLACE, ImportChoice.BOTH)
            shrinks = theirs.width < ours.width or theirs.height < ours.height
            if shrinks and any(each.map_id == ours.id for each in campaign.encounters.values()):
                options = (ImportChoice.KEEP, ImportChoice.BOTH)
                remarks = ("An encounter uses your map, so a smaller one cannot replace it.",)
        choice = choices.of(key, status, options) if options else None
        result = theirs if status is Status.NEW or choice is ImportChoice.REPLACE else None
        if choice is ImportChoice.BOTH:
            name = copy_name(theirs.name, "map", maps)
            result = replace(theirs, id=free_id(campaign, "map", name, taken), name=name)
        if result:
            maps["map", name_key(result.name)] = result
        yield Proposal(
            key, "map", place.file, status, theirs, campaign, ours, result, choice, options, remarks
        )
