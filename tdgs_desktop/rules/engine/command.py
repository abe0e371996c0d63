"""The base classes of commands."""

from typing import ClassVar

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.core.records import Frozen, Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign


class Command(Frozen):
    """One change that a user asks for. It names records by id, and works out the rest when it is run."""

    label: ClassVar[str]

    def run(self, draft: Draft) -> None:
        raise NotImplementedError

    def undo_label(self, campaign: Campaign) -> str:
        """Its name after Undo in the menu. `campaign` is as it stood before the command."""
        return self.label

    def joins(self, previous: "Command", campaign: Campaign) -> bool:
        """Whether it belongs to the same undo step as the command before it."""
        return False

    def after_pause(self, campaign: Campaign) -> "Command | None":
        """What carries on from a `Draft.pause`. None: it is done whole or not at all."""
        return None

    def log_id(self, campaign: Campaign) -> Id | None:
        """The encounter whose log takes its events, or None for the campaign's own log."""
        return None


class EncounterCommand(Command):
    """A command on one encounter."""

    encounter_id: Id

    def log_id(self, campaign: Campaign) -> Id | None:
        return campaign.encounters.need(self.encounter_id).id


class EntityCommand(Command):
    """A command on one character or creature. It is logged in the fight that they are in, if any."""

    entity_id: Id

    def log_id(self, campaign: Campaign) -> Id | None:
        fight = fighting_in(campaign, self.entity_id)
        return fight.id if fight else None
