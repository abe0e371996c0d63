"""Commands on an encounter as a whole, from making it to ending its scene, and on its log."""

from typing import Literal

from tdgs_desktop.rules.combat.setup import encounters, finishing, rulings
from tdgs_desktop.rules.core.records import Id, edited
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.command import Command, EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.events import LogLine


class NewEncounter(Command):
    label = "New encounter"
    new_id: Id
    on_grid: bool = True

    def run(self, draft: Draft) -> None:
        encounters.new_encounter(draft, self.new_id, on_grid=self.on_grid)


class DuplicateEncounter(EncounterCommand):
    new_id: Id
    rehearsal: bool = False

    def run(self, draft: Draft) -> None:
        encounters.duplicate_encounter(draft, self.encounter_id, self.new_id, rehearsal=self.rehearsal)

    def undo_label(self, campaign: Campaign) -> str:
        return "Rehearse" if self.rehearsal else "Duplicate"


class DeleteEncounter(Command):
    encounter_id: Id

    def run(self, draft: Draft) -> None:
        encounters.delete_encounter(draft, self.encounter_id)

    def undo_label(self, campaign: Campaign) -> str:
        rehearsal = campaign.encounters[self.encounter_id].rehearsal
        return "End the rehearsal" if rehearsal else "Delete the encounter"


class RenameEncounter(EncounterCommand):
    label = "Rename the encounter"
    name: str

    def run(self, draft: Draft) -> None:
        encounters.rename_encounter(draft, self.encounter_id, self.name)


class SetPrepNotes(EncounterCommand):
    label = "Edit prep notes"
    notes: str

    def run(self, draft: Draft) -> None:
        change_encounter(draft, self.encounter_id, notes=self.notes)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, SetPrepNotes) and previous.encounter_id == self.encounter_id


class SetTurnStructure(EncounterCommand):
    label = "Turn structure"
    structure: Structure

    def run(self, draft: Draft) -> None:
        encounters.set_structure(draft, self.encounter_id, self.structure)


class SetAutoEndTurn(EncounterCommand):
    label = "Turn setting"
    on: bool

    def run(self, draft: Draft) -> None:
        change_encounter(draft, self.encounter_id, brisk=self.on)


class SetTypedDice(Command):
    label = "Dice setting"
    field: Literal["players_type_dice", "gm_types_dice"]
    on: bool

    def run(self, draft: Draft) -> None:
        draft.put(edited(draft.campaign.settings, {self.field: self.on}))


class ResetEncounter(EncounterCommand):
    label = "Reset"

    def run(self, draft: Draft) -> None:
        encounters.reset_encounter(draft, self.encounter_id)


class FinishEncounter(EncounterCommand):
    """Ends the scene, awards XP and hands out the loot."""

    label = "End the scene"
    xp: tuple[tuple[Id, int], ...] = ()  # Each character, and their award.
    taken: tuple[tuple[finishing.Loot, Id], ...] = ()  # Each piece, and the character or stash that gets it.

    def run(self, draft: Draft) -> None:
        finishing.end_fight(draft, self.encounter_id, dict(self.xp), self.taken)


class RollForLog(EncounterCommand):
    """Rolls any dice for the GM, and logs the result."""

    dice: str
    secret: bool = False

    def run(self, draft: Draft) -> None:
        rulings.roll_freely(draft, self.encounter_id, self.dice, secret=self.secret)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Roll {self.dice}"


class TakeBack(Command):
    """Reverses one old log line. It carries the line, because a campaign in memory has no log."""

    label = "Take back"
    line: LogLine

    def run(self, draft: Draft) -> None:
        rulings.take_back(draft, self.line)
