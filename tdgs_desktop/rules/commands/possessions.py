"""Commands on the items and coin of a holder, which is an entity or the party's stash."""

from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters import charges, possessions
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign


class HolderCommand(Command):
    """A command on what one holder has. An entity's is logged in the fight that they are in, if any."""

    holder_id: Id

    def log_id(self, campaign: Campaign) -> Id | None:
        fight = fighting_in(campaign, self.holder_id)
        return fight.id if fight else None


class PossessionCommand(HolderCommand):
    """A command on one possession. `{}` in its label stands for the possession's name."""

    possession_id: Id

    def undo_label(self, campaign: Campaign) -> str:
        thing = possessions.possession_of(possessions.holder_of(campaign, self.holder_id), self.possession_id)
        return self.label.format(possessions.possession_name(campaign, thing))


class AddItem(HolderCommand):
    item_id: Id
    quantity: int = 1

    def run(self, draft: Draft) -> None:
        possessions.add_item(draft, self.holder_id, self.item_id, self.quantity)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Add {campaign.library.need(self.item_id).name}"


class AddFreeTextItem(HolderCommand):
    name: str
    weight: float = 0.0
    quantity: int = 1

    def run(self, draft: Draft) -> None:
        possessions.add_free_text(draft, self.holder_id, self.name, self.weight, self.quantity)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Add {self.name.strip()}"


class DescribeItem(PossessionCommand):
    label = "Edit item"
    name: str
    weight: float
    note: str

    def run(self, draft: Draft) -> None:
        possessions.describe(draft, self.holder_id, self.possession_id, self.name, self.weight, self.note)


class SetQuantity(PossessionCommand):
    label = "Set quantity"
    quantity: int

    def run(self, draft: Draft) -> None:
        possessions.set_quantity(draft, self.holder_id, self.possession_id, self.quantity)


class SetCharges(PossessionCommand):
    label = "Set charges"
    left: int

    def run(self, draft: Draft) -> None:
        charges.set_charges(draft, self.holder_id, self.possession_id, self.left)


class IdentifyItem(PossessionCommand):
    label = "Identify {}"

    def run(self, draft: Draft) -> None:
        possessions.identify(draft, self.holder_id, self.possession_id)


class DropItem(PossessionCommand):
    label = "Drop {}"
    quantity: int | None = None  # None: all.

    def run(self, draft: Draft) -> None:
        possessions.drop(draft, self.holder_id, self.possession_id, self.quantity)


class GiveItem(PossessionCommand):
    label = "Give {}"
    taker_id: Id
    quantity: int | None = None  # None: all.

    def run(self, draft: Draft) -> None:
        possessions.give(draft, self.holder_id, self.taker_id, self.possession_id, self.quantity)


class PackItem(PossessionCommand):
    label = "Pack"
    container_id: Id | None  # None takes it out.

    def run(self, draft: Draft) -> None:
        possessions.pack(draft, self.holder_id, self.possession_id, self.container_id)


class SetPurse(HolderCommand):
    label = "Set coin"
    amount: int

    def run(self, draft: Draft) -> None:
        possessions.set_purse(draft, self.holder_id, self.amount)


class GiveCoin(HolderCommand):
    label = "Give coin"
    taker_id: Id
    amount: int

    def run(self, draft: Draft) -> None:
        possessions.give_coin(draft, self.holder_id, self.taker_id, self.amount)
