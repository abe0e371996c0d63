"""Opening and shutting doors, locked and secret ones, and the keys of doors and containers."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.things import door_on, walls_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.maps.things import put_thing, set_state, thing_of
from tdgs_desktop.rules.model.battle_map import Wall
from tdgs_desktop.rules.model.campaign import Stash
from tdgs_desktop.rules.model.encounter import Phase, Side
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.things import Door, Lockable, Thing


def add_door(draft: Draft, encounter_id: Id, id: Id, wall_id: int) -> None:
    """Gives the doors on one opening a record, which can then be locked or made secret."""
    fight = Fight(draft.campaign, encounter_id)
    doors = fight.board.doors_of(_wall(fight, wall_id)) if fight.board else ()
    if not doors:
        raise Refusal("There is no door there.")
    put_thing(draft, encounter_id, Door(id=id, wall_ids=tuple(each.id for each in doors)))


def shut_if_barred(draft: Draft, encounter_id: Id, id: Id) -> None:
    """Shuts a door that has just been locked or made secret."""
    fight = Fight(draft.campaign, encounter_id)
    door = thing_of(fight.encounter, Thing, id)
    state = fight.encounter.state_of(door)
    if isinstance(door, Door) and fight.board and (state.locked or state.hidden):
        for wall in walls_of(fight, door)[:1]:
            if fight.board.is_open(wall):
                toggle_door(draft, encounter_id, wall.id)


def use_door(draft: Draft, encounter_id: Id, wall_id: int) -> None:
    """Opens or shuts a door. Opening unlocks it, with its key or by the GM's leave, and gives it away."""
    fight = Fight(draft.campaign, encounter_id)
    wall = _wall(fight, wall_id)
    if fight.board and not fight.board.is_open(wall) and (door := door_on(fight.encounter, wall)):
        if fight.encounter.state_of(door).hidden:
            draft.refuse_unless_overridden("The party has not found this secret door.")
        unlock(draft, encounter_id, door)
        set_state(draft, encounter_id, door.id, hidden=False)
    toggle_door(draft, encounter_id, wall_id)


def toggle_door(draft: Draft, encounter_id: Id, wall_id: int) -> None:
    """Opens every door on this one's opening; or shuts them, if all are open."""
    fight = Fight(draft.campaign, encounter_id)
    board, door = fight.board, _wall(fight, wall_id)
    assert board
    was_open = board.is_open(door)
    moved = {each.id for each in board.doors_of(door) if (each.id in board.open_doors) == was_open}
    toggled = moved.symmetric_difference(fight.encounter.toggled_doors)
    change_encounter(draft, encounter_id, toggled_doors=tuple(sorted(toggled)))


def bars_the_party(fight: Fight, door: Door) -> bool:
    """Whether a door is still secret, or is locked against a party that has no key."""
    state = fight.encounter.state_of(door)
    return state.hidden or (state.locked and key_holder(fight, door) is None)


def key_holder(fight: Fight, lock: Lockable) -> Entity | Stash | None:
    if lock.key_id is None or fight.encounter.phase is Phase.PREPARING:
        return None
    holders: list[Entity | Stash] = [fight.entity(x) for x in fight.combatants if x.side is Side.PARTY]
    holders.append(fight.campaign.stash)
    return next((each for each in holders if any(x.item_id == lock.key_id for x in each.possessions)), None)


def unlock(draft: Draft, encounter_id: Id, lock: Lockable) -> None:
    """Unlocks what is locked, if the party or its stash has the key, or the GM allows it."""
    fight = open_fight(draft, encounter_id)
    if not fight.encounter.state_of(lock).locked:
        return
    if holder := key_holder(fight, lock):
        draft.log(SimpleEvent(EventKind.UNLOCKED, holder.ref, note=lock.name))
    else:
        draft.refuse_unless_overridden(f"{lock.name} is locked.")
    set_state(draft, encounter_id, lock.id, locked=False)


def _wall(fight: Fight, wall_id: int) -> Wall:
    for wall in fight.board.map.walls if fight.board else ():
        if wall.id == wall_id:
            return wall
    raise Refusal("That door is no longer on the map.")
