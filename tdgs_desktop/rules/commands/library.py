"""Commands that add, edit and delete library entries and bestiary creatures."""

from dataclasses import replace
from typing import Any

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.library.editing import (
    LibraryRecord,
    add_entry,
    as_edited,
    delete_entry,
    library_record,
    save_entry,
)
from tdgs_desktop.rules.library.normalising import normalised
from tdgs_desktop.rules.library.scaling import scale_to_tier
from tdgs_desktop.rules.library.table_rolls import roll_table
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ClassLevel, Learned, Possession
from tdgs_desktop.rules.model.entries import LevelGain

_MULTILINE = ("description", "effect_text", "story", "notes")  # These are saved at each pause in typing.


class AddEntry(Command):
    template: LibraryRecord
    new_id: Id

    def run(self, draft: Draft) -> None:
        add_entry(draft, self.template, self.new_id)

    def undo_label(self, campaign: Campaign) -> str:
        return self.template.name


class DuplicateEntry(Command):
    entry_id: Id
    new_id: Id

    def run(self, draft: Draft) -> None:
        add_entry(draft, library_record(draft.campaign, self.entry_id), self.new_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Duplicate {library_record(campaign, self.entry_id).name}"


class EditEntry(Command):
    record: LibraryRecord  # As it is to be.
    field: str = ""  # The one that was edited.

    def run(self, draft: Draft) -> None:
        library_record(draft.campaign, self.record.id)  # An edit does not bring back what was deleted.
        save_entry(draft, as_edited(draft.campaign, self.record))

    def undo_label(self, campaign: Campaign) -> str:
        return f"Edit {getattr(self.record, 'noun', 'creature')}"

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        before = (previous.record.id, previous.field) if isinstance(previous, EditEntry) else None
        return self.field in _MULTILINE and before == (self.record.id, self.field)


class SetEntryRows(Command):
    """Replaces a class's level table, or a creature's abilities, gear or classes."""

    entry_id: Id
    field: str
    rows: tuple[LevelGain | Learned | Possession | ClassLevel, ...]

    def run(self, draft: Draft) -> None:
        old: Any = library_record(draft.campaign, self.entry_id)
        EditEntry(normalised(draft.campaign, old, replace(old, **{self.field: self.rows}))).run(draft)

    def undo_label(self, campaign: Campaign) -> str:
        return EditEntry(library_record(campaign, self.entry_id)).undo_label(campaign)


class DeleteEntries(Command):
    entry_ids: tuple[Id, ...]

    def run(self, draft: Draft) -> None:
        delete_entry(draft, *self.entry_ids)

    def undo_label(self, campaign: Campaign) -> str:
        first, *others = self.entry_ids
        return (
            f"Delete {f'{len(self.entry_ids)} entries' if others else library_record(campaign, first).name}"
        )


class RollOnTable(Command):
    table_id: Id
    encounter_id: Id | None = None  # Whose log takes the result.

    def run(self, draft: Draft) -> None:
        roll_table(draft, self.table_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Roll on {campaign.library.need(self.table_id).name}"

    def log_id(self, campaign: Campaign) -> Id | None:
        return self.encounter_id and campaign.encounters.need(self.encounter_id).id


class ScaleToTier(Command):
    """Scales creatures to a power tier, in the bestiary or in an encounter."""

    entity_ids: tuple[Id, ...]
    tier: int

    def run(self, draft: Draft) -> None:
        for id in self.entity_ids:
            scale_to_tier(draft, id, self.tier)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Scale to tier {self.tier}"
