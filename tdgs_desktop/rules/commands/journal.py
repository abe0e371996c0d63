"""Commands on journal entries and notes."""

from dataclasses import replace

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import Event
from tdgs_desktop.rules.party import journal
from tdgs_desktop.rules.views.recap import recap


class AddNote(Command):
    note_id: Id  # Chosen by the caller, so that it can then show the note.
    date: str | None = None  # ISO. A dated note is a journal entry.

    def run(self, draft: Draft) -> None:
        journal.add_note(draft, self.note_id, self.date)

    def undo_label(self, campaign: Campaign) -> str:
        return "New journal entry" if self.date else "New note"


class DraftEntry(Command):
    """Starts a journal entry with a summary of these events."""

    label = "Draft the evening’s entry"
    note_id: Id
    date: str
    events: tuple[Event, ...]

    def run(self, draft: Draft) -> None:
        if not (text := recap(draft.campaign, self.events)):
            raise Refusal("There is nothing to write up yet: no fight, roll, XP or loot.")
        journal.add_note(draft, self.note_id, self.date)
        journal.write_note(draft, self.note_id, text)


class _NoteCommand(Command):
    note_id: Id

    def undo_label(self, campaign: Campaign) -> str:
        return f"{self.label} {campaign.notes.need(self.note_id).name}"


class RenameNote(_NoteCommand):
    label = "Rename"
    name: str

    def run(self, draft: Draft) -> None:
        journal.rename_note(draft, self.note_id, self.name)


class DateNote(_NoteCommand):
    label = "Date"
    date: str | None

    def run(self, draft: Draft) -> None:
        draft.put(replace(draft.campaign.notes.need(self.note_id), date=self.date))

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, DateNote) and previous.note_id == self.note_id


class WriteNote(_NoteCommand):
    label = "Write"
    text: str

    def run(self, draft: Draft) -> None:
        journal.write_note(draft, self.note_id, self.text)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, WriteNote) and previous.note_id == self.note_id


class SetNotePicture(_NoteCommand):
    label = "Change the picture of"
    picture_id: Id | None

    def run(self, draft: Draft) -> None:
        draft.put(replace(draft.campaign.notes.need(self.note_id), picture_id=self.picture_id))


class DeleteNote(_NoteCommand):
    label = "Delete"

    def run(self, draft: Draft) -> None:
        draft.remove(draft.campaign.notes.need(self.note_id))
