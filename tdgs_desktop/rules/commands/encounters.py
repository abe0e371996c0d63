"""Commands on an encounter as a whole, from making it to ending its scene, and on its log."""

from collections.abc import Iterable, Mapping
from dataclasses import field

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.setup import corrections, encounters, finishing, rulings
from tdgs_desktop.rules.combat.turns.exploring import explore
from tdgs_desktop.rules.core.records import Id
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
        change_encounter(draft, self.encounter_id, auto_end_turn=self.on)


class ResetEncounter(EncounterCommand):
    label = "Reset"

    def run(self, draft: Draft) -> None:
        encounters.reset_encounter(draft, self.encounter_id)


class FinishEncounter(EncounterCommand):
    """Ends the scene, awards XP and hands out the loot. Kinds of foe and of loot go by their names."""

    label = "End the scene"
    overcome: frozenset[str] = frozenset()  # The kinds whose survivors count as beaten.
    amended_xp: Mapping[tuple[str, Id], int] = field(default_factory=dict)  # By kind of foe and character.
    bonus_xp: Mapping[Id, int] = field(default_factory=dict)
    takers: Mapping[str, Id | None] = field(default_factory=dict)  # A character, or the stash.

    def run(self, draft: Draft) -> None:
        fight = Fight(draft.campaign, self.encounter_id)
        foes, ids = finishing.challenges(fight), [each.entity_id for each in finishing.earners(fight)]
        xp = {id: self.total_xp(draft.campaign, foes, id) for id in ids}
        taken = [(piece, id) for piece in finishing.loot(fight) if (id := self.takers.get(piece.name))]
        finishing.end_fight(draft, self.encounter_id, xp, taken)
        finishing.yield_survivors(draft, fight, self.overcome)

    def xp(self, campaign: Campaign, foe: finishing.FoeChallenge, entity_id: Id) -> int:
        earned = foe.xp(entity_id, campaign.settings.xp_percent, overcome=foe.name in self.overcome)
        return self.amended_xp.get((foe.name, entity_id), earned)

    def total_xp(self, campaign: Campaign, foes: Iterable[finishing.FoeChallenge], entity_id: Id) -> int:
        return sum(self.xp(campaign, foe, entity_id) for foe in foes) + self.bonus_xp.get(entity_id, 0)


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
        corrections.take_back(draft, self.line)


class AddBonus(Command):
    """Adds a forgotten bonus to the roll of an old log line."""

    label = "Add a bonus"
    line: LogLine
    bonus: int

    def run(self, draft: Draft) -> None:
        corrections.add_bonus(draft, self.line, self.bonus)


class Explore(EncounterCommand):
    label = "Explore"

    def run(self, draft: Draft) -> None:
        explore(draft, self.encounter_id)
