"""The round: its start, the Instant phase, and the turn passing from place to place.

Turns are tracked by id, never by position, so joining, leaving and reordering cannot skip or repeat one.
"""

from tdgs_desktop.rules.battlefield.fight import Fight, placeless
from tdgs_desktop.rules.battlefield.groups import groups_of
from tdgs_desktop.rules.battlefield.whereabouts import fights_with
from tdgs_desktop.rules.characters.cooldowns import why_spent
from tdgs_desktop.rules.combat.actions.departing import dismiss, end_zones
from tdgs_desktop.rules.combat.actions.reactions import able_to_react
from tdgs_desktop.rules.combat.attacks.bombs import detonate_due
from tdgs_desktop.rules.combat.costs.concentrating import mark_kept, settle_concentrations
from tdgs_desktop.rules.combat.costs.paying import pools_left, structure_of
from tdgs_desktop.rules.combat.costs.structure import TurnStructure
from tdgs_desktop.rules.combat.movement.walking import take_hazard_damage
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.combat.turns.exploring import note_start
from tdgs_desktop.rules.combat.turns.joining import call_waves, keep_track, leave_out_the_fallen
from tdgs_desktop.rules.combat.turns.order import join_order, set_order
from tdgs_desktop.rules.combat.turns.surroundings import strike, survey
from tdgs_desktop.rules.combat.turns.upkeep import at_refill, at_round_start, at_turn_end
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.records import Id, edited
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Pool, Timing
from tdgs_desktop.rules.core.words import listed
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter, open_fight
from tdgs_desktop.rules.model.encounter import Combatant, Phase, Side
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.parts import Moment, Whenever
from tdgs_desktop.rules.sheet.actions import actions_timed
from tdgs_desktop.rules.sheet.inability import unable_to_act
from tdgs_desktop.rules.sheet.sheet import Sheet

LOST = 999  # Marks a lapsed pool as used up, however much it later grows.


def start_fight(draft: Draft, encounter_id: Id) -> None:
    """Begins round 1, setting the order first if the GM has not done so."""
    if open_fight(draft, encounter_id).encounter.running:
        raise Refusal("This fight has already begun.")
    keep_track(draft, encounter_id, draft.campaign)
    fight = open_fight(draft, encounter_id)
    standing = (each for each in fight.fighting if not fight.entity(each).down)
    if groups_of(fight) and all(each.side is Side.PARTY for each in standing):
        draft.refuse_unless_overridden("No group is ticked, so there is nobody to fight.")
    if fight.encounter.round or not fight.encounter.order:
        set_order(draft, encounter_id)
    if fight.encounter.phase is Phase.PREPARING:
        note_start(draft, encounter_id)
    leave_out_the_fallen(draft, fight)
    _note_other_fights(draft, fight)
    survey(draft, encounter_id)  # Those who begin in an aura have not entered it.
    begin_round(draft, encounter_id)


def _note_other_fights(draft: Draft, fight: Fight) -> None:
    """Logs who is still in another fight. It is no refusal: a GM may leave one to run another."""
    for other in fights_with(fight.campaign, {each.entity_id for each in fight.fighting}):
        there = {fight.campaign.combatants[id].entity_id for id in other.members}
        names = [fight.name(each) for each in fight.fighting if each.entity_id in there]
        draft.log(SimpleEvent(EventKind.OTHER_FIGHT, name=other.name, note=listed(names), secret=True))


def begin_round(draft: Draft, encounter_id: Id) -> None:
    number = open_fight(draft, encounter_id).encounter.round + 1
    _set_phase(draft, encounter_id, Phase.ACTION)
    change_encounter(draft, encounter_id, round=number, active=(), acted=())
    draft.log(SimpleEvent(EventKind.ROUND_BEGAN, number=number))
    call_waves(draft, encounter_id)
    end_zones(draft, encounter_id, lambda zone: (zone.last_round or number) < number)
    dismiss(draft, encounter_id, lambda summoning: (summoning.last_round or number) < number)
    fight = open_fight(draft, encounter_id)
    structure = structure_of(fight)
    anew: dict[str, object] = {"turn_started": False, "deferred": False} | (
        {"used": {}} if structure.refills_at_round_start else {}
    )
    refilled = (edited(each, anew) for each in fight.fighting if each.turn_started or each.used)
    draft.put_bookkeeping(*refilled)
    for each in fight.fighting:
        if not fight.fallen.get(each.id):
            at_round_start(draft, each.entity_id)
            if (sheet := fight.sheet(each)).effects(Whenever):
                draft.trigger(Moment.ROUND_START, each.entity_id, sheet)
            if structure.refills_at_round_start and each.used:
                at_refill(draft, each.entity_id, pools_left(fight, each))
    apply_consequences(draft, encounter_id)
    if structure.instant_phase and instant_users(open_fight(draft, encounter_id)):
        _set_phase(draft, encounter_id, Phase.INSTANT)
    else:
        begin_action_phase(draft, encounter_id)


def _set_phase(draft: Draft, encounter_id: Id, phase: Phase) -> None:
    """Within a fight that is bookkeeping, though to begin one is not."""
    encounter = draft.campaign.encounters[encounter_id]
    if encounter.phase is not phase:
        (draft.put_bookkeeping if encounter.running else draft.put)(edited(encounter, {"phase": phase}))


def instant_users(fight: Fight) -> list[Combatant]:
    """Those who have an Instant ready. With none, the phase is passed over."""
    return [
        each
        for each in map(fight.combatant, able_to_react(fight, Timing.INSTANT))
        if any(
            action.held
            and not why_spent(fight.entity(each), action.held)
            and not unable_to_act(fight.sheet(each), fight.entity(each), action)
            for action in actions_timed(fight.sheet(each), Timing.INSTANT)
        )
    ]


def begin_action_phase(draft: Draft, encounter_id: Id) -> None:
    _set_phase(draft, encounter_id, Phase.ACTION)
    change_encounter(draft, encounter_id, instants=(), instants_closed=False)
    fight = open_fight(draft, encounter_id)
    rerolls = structure_of(fight).rolls_each_round
    # An order that was rolled for round 1 stands, with whatever the GM did to it.
    if fight.fighting and not (rerolls and fight.encounter.round == 1):
        set_order(draft, encounter_id, reroll=rerolls)
    elif len(fight.encounter.order) < len(fight.fighting):  # A wave of round 1.
        join_order(draft, encounter_id)
    _hand_on(draft, encounter_id)


def end_turn(draft: Draft, encounter_id: Id) -> None:
    for id in open_fight(draft, encounter_id).encounter.active:
        _finish(draft, encounter_id, id)
    next_turn(draft, encounter_id)


def next_turn(draft: Draft, encounter_id: Id) -> None:
    """Passes to whoever is next, or to the next round, without ending anyone's turn."""
    if not _hand_on(draft, encounter_id):
        detonate_due(draft, encounter_id)
        apply_consequences(draft, encounter_id)
        draft.pause()
        begin_round(draft, encounter_id)


def still_to_act(fight: Fight) -> list[Combatant]:
    over = {*fight.encounter.acted, *fight.encounter.active}
    combatants, fallen = fight.campaign.combatants, fight.fallen
    return [combatants[id] for id in fight.encounter.order if id not in over and not fallen.get(id)]


def opponents_to_act(fight: Fight, combatant: Combatant, waiting: list[Combatant]) -> bool:
    return any(
        x.side.hostile_to(combatant.side) and not x.deferred and not fight.entity(x).down for x in waiting
    )


def _hand_on(draft: Draft, encounter_id: Id) -> bool:
    """Start the next turn that can be played. Those who cannot act still have time pass for them."""
    while True:
        change_encounter(draft, encounter_id, active=())
        draft.pause()
        fight = open_fight(draft, encounter_id)
        waiting = still_to_act(fight)
        for first in waiting:
            if not (first.deferred and opponents_to_act(fight, first, waiting)):
                break
        else:
            return False
        place = [first]
        if first.group:
            place = [x for x in waiting if x.place_id == first.place_id and x.deferred == first.deferred]
        change_encounter(draft, encounter_id, active=tuple([each.id for each in place]), struck=())
        for each in place:
            _begin(draft, fight, each)
        apply_consequences(draft, encounter_id)
        fight = open_fight(draft, encounter_id)
        place = [x for x in place if x.id in fight.encounter.members]
        out = [x.id for x in place if fight.entity(x).down or structure_of(fight).sits_out(fight, x)]
        for id in out:
            _finish(draft, encounter_id, id)
        if len(out) < len(place):
            if out:
                change_encounter(draft, encounter_id, active=tuple(x.id for x in place if x.id not in out))
            return True


def _begin(draft: Draft, fight: Fight, combatant: Combatant) -> None:
    if combatant.turn_started:
        return
    refills, sheet = not structure_of(fight).refills_at_round_start, fight.sheet(combatant)
    if sheet.counts_rounds:
        at_refill(draft, combatant.entity_id, pools_left(fight, combatant) if refills else {})
    used = {} if refills else combatant.used
    change_combatant(
        draft, combatant.id, turn_started=True, used=used, struggled=False, hit_by_hazard=False, readied=None
    )
    for id, helper_id in _helped(fight):
        if helper_id == combatant.id:
            change_combatant(draft, id, helped_by=None)
    entity = fight.entity(combatant)
    if entity.concentrations:
        mark_kept(draft, entity.id, None, kept=False)
    if combatant.square:
        take_hazard_damage(draft, combatant.id)
    if fight.encounter.zones:
        due = (fight.encounter.round, combatant.entity_id)
        end_zones(
            draft, combatant.encounter_id, lambda zone: (zone.last_round, zone.payload.source_id) == due
        )
    if entity.surroundings:
        strike(draft, combatant)
    draft.trigger(Moment.TURN_START, combatant.entity_id, sheet)


@placeless
def _helped(fight: Fight) -> list[tuple[Id, Id]]:
    return [(each.id, each.helped_by) for each in fight.fighting if each.helped_by]


def _finish(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    settle_concentrations(draft, combatant_id)
    fight = open_fight(draft, encounter_id)
    combatant = fight.combatant(combatant_id)
    sheet = fight.sheet(combatant)
    change_combatant(
        draft,
        combatant_id,
        used=combatant.used | _lapsed(sheet, structure_of(fight)),
        squares_left=0,
        deferred=False,
        disengaged=False,
        hit_by_hazard=False,
    )
    at_turn_end(draft, combatant.entity_id)
    change_encounter(draft, encounter_id, acted=(*fight.encounter.acted, combatant_id))
    draft.trigger(Moment.TURN_END, combatant.entity_id, sheet)
    apply_consequences(draft, encounter_id)


@cached
def _lapsed(sheet: Sheet, structure: TurnStructure) -> dict[Pool, int]:
    return {pool: LOST for pool in structure.pools(sheet) if pool in structure.lapses}
