"""Commands on who is in an encounter: joining, leaving, sides, and places in the order."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Literal

from tdgs_desktop.rules.characters.conditions import end_condition
from tdgs_desktop.rules.combat.movement.walking import fall
from tdgs_desktop.rules.combat.setup import combatants
from tdgs_desktop.rules.combat.setup.reinforcing import reinforce
from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.combat.setup.table_results import place_result, store_result
from tdgs_desktop.rules.combat.turns import order
from tdgs_desktop.rules.combat.turns.joining import pick_group, set_group
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.command import EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant
from tdgs_desktop.rules.library.scaling import scale_to_tier
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Flag, Side, Wave
from tdgs_desktop.rules.model.events import TableRolled
from tdgs_desktop.rules.views.labels import FLAG_LABELS


def _arrive_hidden(draft: Draft, ids: list[Id]) -> None:
    for id in ids:
        if draft.campaign.combatants[id].side is not Side.PARTY:
            change_combatant(draft, id, hidden=True)
            draft.events[:] = [replace(each, secret=True) for each in draft.events]


class PlaceTableResult(EncounterCommand):
    label = "Bring in a table’s result"
    result: TableRolled
    near: Square | None = None
    players_watching: bool = False

    def run(self, draft: Draft) -> None:
        ids = place_result(draft, self.encounter_id, self.result, self.near)
        if self.players_watching:
            _arrive_hidden(draft, ids)


class StoreTableResult(EncounterCommand):
    label = "Put away a table’s result"
    result: TableRolled
    container_id: Id  # Or the stash.

    def run(self, draft: Draft) -> None:
        store_result(draft, self.encounter_id, self.result, self.container_id)


class AddCombatants(EncounterCommand):
    """Adds whoever the text names. While the players watch, foes arrive hidden, to be placed first."""

    text: str  # As typed: `goblin x4`.
    players_watching: bool = False
    square: Square | None = None  # Where they land. Without one, they join their side.

    def run(self, draft: Draft) -> None:
        ids = combatants.add_typed(draft, self.encounter_id, self.text, self.square)
        if self.players_watching:
            _arrive_hidden(draft, ids)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Add {self.text}"


class AddParty(EncounterCommand):
    label = "Add the party"
    square: Square | None = None

    def run(self, draft: Draft) -> None:
        combatants.add_party(draft, self.encounter_id, self.square)


class RemoveCombatants(EncounterCommand):
    label = "Take out"
    combatant_ids: tuple[Id, ...]

    def run(self, draft: Draft) -> None:
        combatants.remove_combatants(draft, self.combatant_ids)


class ChangeCombatants(EncounterCommand):
    """Sets the side of some combatants, or one of their flags."""

    combatant_ids: tuple[Id, ...]
    field: Flag | Literal["side"]
    value: bool | Side

    def run(self, draft: Draft) -> None:
        set_flag(draft, self.combatant_ids, self.field, self.value)

    def undo_label(self, campaign: Campaign) -> str:
        if self.field == "hidden" and not self.value:
            return "Reveal"
        return "Change side" if self.field == "side" else FLAG_LABELS[self.field]


class Fall(EncounterCommand):
    label = "Fall"
    combatant_ids: tuple[Id, ...]
    squares: int

    def run(self, draft: Draft) -> None:
        for id in self.combatant_ids:
            fall(draft, id, self.squares)


class EndConditions(EncounterCommand):
    label = "End a condition"
    conditions: tuple[tuple[Id, Id], ...]  # Each an entity, and its active condition.

    def run(self, draft: Draft) -> None:
        for entity_id, active_id in self.conditions:
            end_condition(draft, entity_id, active_id)


class ShareTurn(EncounterCommand):
    """Gives some combatants one place in the order, or a place each."""

    combatant_ids: tuple[Id, ...]
    together: bool

    def run(self, draft: Draft) -> None:
        combatants.share_place(draft, self.combatant_ids, together=self.together)

    def undo_label(self, campaign: Campaign) -> str:
        return "Share a place" if self.together else "Separate turns"


class MoveInOrder(EncounterCommand):
    label = "Reorder"
    combatant_id: Id
    before_id: Id | None  # None: last.

    def run(self, draft: Draft) -> None:
        order.move_in_order(draft, self.combatant_id, self.before_id)


class SetOrder(EncounterCommand):
    """Rolls the order afresh, or only drops the GM's changes to it."""

    label = "Set the order"
    reroll: bool

    def run(self, draft: Draft) -> None:
        if self.reroll:
            order.set_order(draft, self.encounter_id, reroll=True)
        else:
            order.restore_order(draft, self.encounter_id)


class SetGroup(EncounterCommand):
    """Puts combatants in a named group, or with no name takes them out of theirs."""

    label = "Set the group"
    combatant_ids: tuple[Id, ...]
    name: str
    wave: Wave | None = None

    def run(self, draft: Draft) -> None:
        set_group(draft, self.combatant_ids, self.name, self.wave)


class PickGroup(EncounterCommand):
    """Says whether a group is in the present fight, or the next."""

    name: str
    fights: bool

    def run(self, draft: Draft) -> None:
        pick_group(draft, self.encounter_id, self.name, fights=self.fights)

    def undo_label(self, campaign: Campaign) -> str:
        return f"{'Bring in' if self.fights else 'Leave out'} {self.name}"


class FitEncounter(EncounterCommand):
    """Makes the changes of one of Fit's proposals."""

    label = "Fit the fight"
    removed: tuple[Id, ...] = ()
    tiers: Mapping[Id, int] = field(default_factory=dict)  # By entity.
    like_id: Id | None = None  # The combatant of whom more are added.
    added: int = 0
    held_back: tuple[Id, ...] = ()
    wave: tuple[str, Wave] | None = None  # The new group of those who are added or held back.

    def run(self, draft: Draft) -> None:
        ids = list(self.held_back)
        if self.removed:
            combatants.remove_combatants(draft, self.removed)
        for entity_id, tier in self.tiers.items():
            scale_to_tier(draft, entity_id, tier)
        if self.like_id:
            ids += reinforce(draft, self.like_id, self.added, self.wave[0] if self.wave else "")
        if self.wave:
            set_group(draft, ids, *self.wave)
