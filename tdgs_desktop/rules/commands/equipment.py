"""Commands that change what a character wears and wields."""

from tdgs_desktop.rules.characters import equipment, shopping
from tdgs_desktop.rules.commands.possessions import AddItem, HolderCommand, PossessionCommand
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import EntityCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign


class AcquireItem(AddItem):
    """Adds a library item, and equips it if there is room."""

    def run(self, draft: Draft) -> None:
        equipment.acquire(draft, self.holder_id, self.item_id, self.quantity)


class BuyItem(HolderCommand):
    item_id: Id

    def run(self, draft: Draft) -> None:
        shopping.buy(draft, self.holder_id, self.item_id)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Buy {campaign.library.need(self.item_id).name}"


class SellItem(PossessionCommand):
    label = "Sell {}"

    def run(self, draft: Draft) -> None:
        shopping.sell(draft, self.holder_id, self.possession_id)


class SetEquipped(PossessionCommand):
    """Takes an item off, or equips it in place of whatever is in the way."""

    label = "{}"
    equipped: bool

    def run(self, draft: Draft) -> None:
        if self.equipped:
            equipment.swap_in(draft, self.holder_id, self.possession_id)
        else:
            equipment.set_equipped(draft, self.holder_id, self.possession_id, False)

    def undo_label(self, campaign: Campaign) -> str:
        return f"{'Equip' if self.equipped else 'Take off'} {super().undo_label(campaign)}"


class UseUpItem(PossessionCommand):
    label = "Use up {}"

    def run(self, draft: Draft) -> None:
        equipment.use_up(draft, self.holder_id, self.possession_id)


class ChangeSlots(EntityCommand):
    """Loses one equipment slot, as with a severed hand, or restores one."""

    slot: str
    lose: bool

    def run(self, draft: Draft) -> None:
        lost = draft.entity(self.entity_id).lost_slots.get(self.slot, 0)
        equipment.set_lost_slots(draft, self.entity_id, self.slot, lost + (1 if self.lose else -1))

    def undo_label(self, campaign: Campaign) -> str:
        return "Lose a slot" if self.lose else "Restore a slot"
