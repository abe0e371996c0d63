"""Saving, copying and deleting library entries and bestiary creatures."""

from dataclasses import replace

from tdgs_desktop.rules.characters.editing import at_full_hp, delete_entity
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.entity import GATED, Entity, Learned, Source
from tdgs_desktop.rules.model.entries import Ability, Condition, Entry, LevelGain, Origin, TraitSource
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.rules.validation.references import users_of
from tdgs_desktop.rules.validation.values import name_for_copy

LibraryRecord = Entry | Entity  # Whatever the library holds.
MOST_NAMED = 12


def save_entry(draft: Draft, entry: LibraryRecord) -> None:
    if found := problems(draft.campaign, entry):
        raise Refusal(*(problem.message for problem in found))
    draft.put(as_saved(draft.campaign, entry))


def as_saved(campaign: Campaign, entry: LibraryRecord) -> LibraryRecord:
    """A valid entry as `save_entry` stores it."""
    entry = replace(entry, name=entry.name.strip())
    return at_full_hp(campaign, with_waivers(campaign, entry)) if isinstance(entry, Entity) else entry


def as_edited(campaign: Campaign, entry: LibraryRecord) -> LibraryRecord:
    """Marks a changed entry as the campaign's own, since its numbers are no longer the rulebook's."""
    if isinstance(entry, Entry) and entry != campaign.library.get(entry.id):
        return replace(entry, origin=Origin.CAMPAIGN)
    return entry


def library_record(campaign: Campaign, id: Id) -> LibraryRecord:
    return campaign.entities.get(id) or campaign.library.need(id)


def next_level_row(table: tuple[LevelGain, ...]) -> LevelGain:
    """An empty row for a class's table: level 1, and then the next multiple of ten that is free."""
    taken = {gain.level for gain in table}
    tens = range(max(taken, default=0) // 10 * 10 + 10, MAX_CLASS_LEVEL + 1, 10) if table else ()
    return LevelGain(
        next((n for n in (*tens, *range(1, MAX_CLASS_LEVEL)) if n not in taken), MAX_CLASS_LEVEL)
    )


def add_entry(draft: Draft, template: LibraryRecord, id: Id) -> None:
    """Adds a copy of a template, or of another entry, under a name that is free."""
    campaign = draft.campaign
    same_kind = (
        campaign.roster(template.roster) if isinstance(template, Entity) else campaign.entries(type(template))
    )
    copy = replace(template, id=id, name=name_for_copy(template.name, same_kind))
    save_entry(draft, as_edited(campaign, replace(copy, role=None) if isinstance(copy, Condition) else copy))


def delete_entry(draft: Draft, *ids: Id) -> None:
    """Deletes entries, unless something that is not being deleted with them uses one."""
    for entity in [each for each in draft.campaign.entities.values() if each.goal_id in ids]:
        draft.change_entity(entity.id, goal_id=None)  # Nobody's figures rest on a goal.
    campaign = draft.campaign  # Half-way through, a sheet might lack what has already gone.
    for id in ids:
        record = library_record(campaign, id)
        users = [user for user in everyone_using(campaign, record) if user.id not in ids]
        names = ", ".join(user.name for user in users[:MOST_NAMED])
        more = f" and {len(users) - MOST_NAMED} more" * (len(users) > MOST_NAMED)
        reasons = [f"{record.name} is used by {names}{more}."] if users else []
        if isinstance(record, Condition) and record.role:
            reasons.append(f"{record.name} is what the {record.role} action causes.")
        if isinstance(record, Entity) and not any(isinstance(user, Entry) for user in users):
            draft.refuse_unless_overridden(*reasons)  # Its copies can stand without it.
            delete_entity(draft, id)
        elif reasons:
            raise Refusal(*reasons)
        else:
            draft.remove(record)


def everyone_using(campaign: Campaign, record: Record) -> list[Record]:
    """What uses this record, even through a race, class or item. An encounter stands for its copies."""
    users, entities = users_of(campaign, record.id), campaign.entities.values()
    if isinstance(record, Entity):
        users += [each for each in entities if each.pattern_id == record.id and each.encounter_id]
    elif users and isinstance(record, Ability):
        users += [each for each in entities if record.id in sheet_of(campaign, each).held]
    owners = (campaign.encounters.get(getattr(user, "encounter_id", None) or "") or user for user in users)
    return by_name({owner.id: owner for owner in owners}.values())


def with_waivers(campaign: Campaign, creature: Entity) -> Entity:
    """The creature with unmet prerequisites waived: it has whatever the GM writes down."""

    def waived(learned: Learned) -> Learned:
        ability = campaign.entry(Ability, learned.ability_id)
        if learned.source not in GATED:
            return learned
        if ability.trait_source is TraitSource.RACIAL:
            return replace(learned, source=Source.RACE)
        unmet = tuple(
            each.prerequisite for each in prerequisite_statuses(campaign, creature, ability) if not each.met
        )
        return replace(learned, waived=unmet)

    return replace(creature, learned=tuple(map(waived, creature.learned)))
