"""Who is in an encounter: joining, leaving and sharing a place in the order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.characters.copies import put_copies
from tdgs_desktop.rules.combat.actions.departing import take_out
from tdgs_desktop.rules.combat.turns.action_stack import proceed
from tdgs_desktop.rules.combat.turns.exploring import note_arrival
from tdgs_desktop.rules.combat.turns.order import join_order, shifted
from tdgs_desktop.rules.combat.turns.rounds import next_turn
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal, whole_number
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.core.stats import MAX_STAT, POWER_STATS, Stat
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, fight_of, open_fight
from tdgs_desktop.rules.maps.placing import free_square
from tdgs_desktop.rules.model.campaign import Campaign, named
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent

MOST_AT_ONCE = 100
_COUNT = re.compile(
    r"(?:([0-9]{1,6})\s*[x×*]?\s+)?(.*?)(?:(?:\s+x|\s*[×*])\s*([0-9]{1,6}))?", re.IGNORECASE | re.DOTALL
)
_MADE_UP = re.compile(r"(.*\S)\s+([0-9]{1,6})", re.DOTALL)


def joinable(campaign: Campaign) -> list[Entity]:
    return [
        x for roster in (Roster.CHARACTER, Roster.BESTIARY) for x in campaign.roster(roster) if not x.archived
    ]


def add_typed(draft: Draft, encounter_id: Id, text: str, near: Square | None = None) -> list[Id]:
    """Adds whom the text names: `goblin x4`, `3 wolves`, a character, `party`, or a made-up `Thug 12`."""
    known, found = joinable(draft.campaign), _COUNT.fullmatch(text.strip())
    if whole := named(known, text):
        return add_combatants(draft, encounter_id, whole, 1, near)
    name, count = (found[2].strip(), int(found[3] or found[1] or 1)) if found else ("", 1)
    if not name:
        raise Refusal("Type who joins, such as “goblin x4”, “party”, or a new name and a number: “Thug 12”.")
    if entity := _meant(known, name):
        return add_combatants(draft, encounter_id, entity, count, near)
    if name.casefold() == "party":
        return add_party(draft, encounter_id, near)
    if made_up := _MADE_UP.fullmatch(name):
        power = whole_number("The number", int(made_up[2]), 1, MAX_STAT)
        stats = dict.fromkeys(POWER_STATS, power) | {Stat.LUK: 0}
        pattern = Entity(
            id=draft.new_id(), name=made_up[1], roster=Roster.BESTIARY, type="Creature", stats=stats
        )
        return add_combatants(draft, encounter_id, pattern, count, near)
    raise Refusal(f"Nobody is called {name}. To make one up, add a number for all its stats: “{name} 10”.")


def add_party(draft: Draft, encounter_id: Id, near: Square | None = None) -> list[Id]:
    here = {each.entity_id for each in open_fight(draft, encounter_id).combatants}
    missing = [each for each in draft.campaign.party if not each.absent and each.id not in here]
    if not missing:
        raise Refusal(
            "The whole party is already here." if draft.campaign.party else "There is no party yet."
        )
    ids = [seat(draft, encounter_id, _stand_in(draft, encounter_id, each), None, near) for each in missing]
    return welcome(draft, encounter_id, ids)


def add_combatants(
    draft: Draft, encounter_id: Id, entity: Entity, count: int = 1, near: Square | None = None
) -> list[Id]:
    """Adds a character as itself, or a creature as numbered copies that share a place in the order."""
    fight = open_fight(draft, encounter_id)
    whole_number("The number of copies", count, 1, MOST_AT_ONCE)
    if entity.roster is not Roster.BESTIARY:
        if count > 1 or any(each.entity_id == entity.id for each in fight.combatants):
            raise Refusal(f"There is only one {entity.name}, who cannot be here twice.")
        return welcome(
            draft,
            encounter_id,
            [seat(draft, encounter_id, _stand_in(draft, encounter_id, entity), None, near)],
        )
    group = draft.new_id() if count > 1 else None
    ids = [seat(draft, encounter_id, copy, group, near) for copy in put_copies(draft, fight, entity, count)]
    return welcome(draft, encounter_id, ids)


def remove_combatants(draft: Draft, ids: Sequence[Id]) -> None:
    fight = fight_of(draft, ids[0])
    encounter = fight.encounter
    take_out(draft, fight, ids)
    if encounter.pending:
        proceed(draft, encounter.id)
    now = draft.campaign.encounters[encounter.id]
    if encounter.active and not (now.active or now.pending):
        next_turn(draft, encounter.id)


def share_place(draft: Draft, ids: Sequence[Id], *, together: bool) -> None:
    fight, group = fight_of(draft, ids[0]), draft.new_id() if together else None
    for id in ids:
        change_combatant(draft, id, group=group, apart=False)
    if together and (in_order := [id for id in fight.encounter.order if id in ids]):
        after = fight.encounter.order[fight.encounter.order.index(in_order[0]) :]
        before = next((id for id in after if id not in ids), None)
        change_encounter(draft, fight.encounter.id, order=shifted(fight_of(draft, ids[0]), in_order, before))


def _meant(known: list[Entity], name: str) -> Entity | None:
    """The entity that a name means: whole, in the plural, or by the start of a word if only one fits."""
    singulars = (name, name[:-1], name[:-2], name[:-3] + "f") if name.casefold().endswith("s") else (name,)
    if exact := next(filter(None, (named(known, each) for each in singulars)), None):
        return exact
    close = [each for each in known if f" {name.casefold()}" in f" {each.name.casefold()}"]
    if len(close) > 1 and name.casefold() != "party":
        raise Refusal(f"“{name}” could be {' or '.join(each.name for each in close[:6])}.")
    return close[0] if len(close) == 1 else None


def _stand_in(draft: Draft, encounter_id: Id, character: Entity) -> Entity:
    """Who takes a character's seat: a copy in a rehearsal, or else the character, who is then not absent."""
    if not draft.campaign.encounters[encounter_id].rehearsal:
        return draft.change_entity(character.id, absent=False) if character.absent else character
    copy = replace(character, id=draft.new_id(), roster=Roster.COPY, encounter_id=encounter_id, absent=False)
    draft.put(copy)
    return copy


def seat(draft: Draft, encounter_id: Id, entity: Entity, group: Id | None, near: Square | None) -> Id:
    fight = open_fight(draft, encounter_id)
    encounter = fight.encounter
    # One who comes back is the same combatant, so a turn already taken this round stays taken.
    combatant = next((x for x in map(fight.combatant, encounter.departed) if x.entity_id == entity.id), None)
    combatant = combatant or Combatant(
        id=draft.new_id(),
        name=entity.name,
        encounter_id=encounter_id,
        entity_id=entity.id,
        side=Side.PARTY if entity.is_player else Side.FOES,
        group=group,
    )
    draft.put(replace(combatant, square=free_square(fight, combatant, near, exactly=False), waiting=False))
    departed = tuple(id for id in encounter.departed if id != combatant.id)
    change_encounter(draft, encounter_id, members=(*encounter.members, combatant.id), departed=departed)
    return combatant.id


def welcome(draft: Draft, encounter_id: Id, ids: list[Id]) -> list[Id]:
    join_order(draft, encounter_id)
    fight = open_fight(draft, encounter_id)
    if fight.encounter.phase is Phase.EXPLORING:  # The GM is preparing more of the place.
        note_arrival(draft, (id for id in ids if fight.combatant(id).starting_state is None))
    for combatant in map(fight.combatant, ids) if fight.encounter.running else ():
        draft.log(SimpleEvent(EventKind.JOINED, fight.ref(combatant)))
    return ids
