"""Bringing a roll table's result into an encounter."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.characters.possessions import add_item, holder_of, set_purse
from tdgs_desktop.rules.combat.setup.combatants import add_combatants
from tdgs_desktop.rules.combat.turns.exploring import note_arrival
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.maps.containers import add_container, put_in
from tdgs_desktop.rules.maps.placing import place_near
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.model.entries import Item
from tdgs_desktop.rules.model.events import LootTaken, TableRolled


def place_result(draft: Draft, encounter_id: Id, result: TableRolled, near: Square | None) -> list[Id]:
    """Adds its creatures, and returns them. The first carries its loot, which is otherwise left in a heap."""
    ids = [
        id
        for creature, count in result.creatures
        for id in add_combatants(draft, encounter_id, draft.entity(creature.id), count)
    ]
    if ids:
        if near:
            place_near(draft, ids, near)
        _give(draft, draft.campaign.combatants[ids[0]].entity_id, result)
        note_arrival(draft, [id for id in ids if draft.campaign.combatants[id].starting_state])
    else:
        heap_id, square = draft.new_id(), _heap_square(open_fight(draft, encounter_id), near)
        add_container(draft, encounter_id, heap_id, square, "Heap")
        store_result(draft, encounter_id, result, heap_id)
    return ids


def store_result(draft: Draft, encounter_id: Id, result: TableRolled, container_id: Id) -> None:
    """Puts its items and coin in a container, or in the party's stash."""
    if container_id != STASH_ID:
        put_in(draft, encounter_id, container_id, ((x.id, count) for x, count in result.items), result.coin)
        return
    if draft.campaign.encounters.need(encounter_id).rehearsal:
        raise Refusal("Nothing is kept from a rehearsal.")
    _give(draft, STASH_ID, result)
    things = {"Coin": result.coin} if result.coin else {}
    for item, count in result.items:
        entry = draft.campaign.entry(Item, item.id)
        name = entry.plain_name or entry.name
        things[name] = things.get(name, 0) + count
    draft.log(LootTaken(draft.campaign.stash.ref, things))


def _give(draft: Draft, holder_id: Id, result: TableRolled) -> None:
    for item, count in result.items:
        add_item(draft, holder_id, item.id, count)
    set_purse(draft, holder_id, holder_of(draft.campaign, holder_id).purse + result.coin)


def _heap_square(fight: Fight, near: Square | None) -> Square:
    """A bare square beside `near`, or else beside the party, so that nothing lies on top of the heap."""
    if (board := fight.board) is None:
        raise Refusal(f"{fight.encounter.name} has no map.")
    party = (each.square for each in fight.combatants if each.square and each.side is Side.PARTY)
    x, y = home = near or next(party, (board.width // 2, board.height // 2))
    heaps = {each.square for each in fight.encounter.containers}
    around = ((x + east, y + south) for east in (0, 1, -1) for south in (0, 1, -1))
    bare = (
        each for each in around if board.contains(each) and not (fight.standing_on(each) or each in heaps)
    )
    return next((each for each in bare if each == home or board.passable(home, each)), home)
