"""Hide and Search, and what gives a hiding creature away (Document 5)."""

from collections.abc import Iterable
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import has_eyes_for, in_plain_view, is_hidden_from, sees
from tdgs_desktop.rules.battlefield.position import ANYWHERE
from tdgs_desktop.rules.battlefield.things import hidden_near
from tdgs_desktop.rules.battlefield.whereabouts import places_of
from tdgs_desktop.rules.characters.checks import D20, after_roll, d20_request, difficulty_sum, read_face
from tdgs_desktop.rules.characters.conditions import end_on
from tdgs_desktop.rules.combat.actions.manoeuvres import Manoeuvre, unrolled
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.engine.draft import Draft, request
from tdgs_desktop.rules.engine.encounters import SHEET_ID, change_combatant, fight_of
from tdgs_desktop.rules.maps.things import set_state
from tdgs_desktop.rules.model.encounter import Combatant, Side
from tdgs_desktop.rules.model.entries import Ending
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import HideRolled, SimpleEvent


def set_hiding(draft: Draft, combatant_id: Id, hiding: bool, seen_by: tuple[Id, ...] = ()) -> None:
    square = draft.campaign.combatants[combatant_id].square if hiding else None
    change_combatant(draft, combatant_id, hiding=hiding, seen_by=seen_by if hiding else (), hid_at=square)


def hide(attempt: ActionAttempt) -> Manoeuvre:
    """Hides, with one die compared with each who could see it. The odds are against the keenest."""
    fight, actor, entity = attempt.fight, attempt.actor, attempt.entity
    observers = _observers(fight, actor)
    checks = _checks(attempt, (each for each in observers if has_eyes_for(fight, each, actor)))
    if not checks:
        return unrolled(attempt, EventKind.HID, first=lambda draft: set_hiding(draft, actor.id, True))
    hardest = max((check for _, check in checks), key=lambda check: check.needed)

    def carry_out(draft: Draft) -> None:
        result = read_face(draft, entity.id, hardest, draft.dice.roll(d20_request(entity, "Hide", hardest)))
        draft.log(HideRolled(entity.ref, result, tuple((fight.name(x), check.needed) for x, check in checks)))
        after_roll(draft, entity.id, result)
        seen_by = tuple(each.id for each, check in checks if result.face < check.needed)
        set_hiding(draft, actor.id, len(seen_by) < len(observers), seen_by)

    return Manoeuvre(carry_out, hardest.chance, (f"Needs {hardest.needed}+", *hardest.working))


def search(attempt: ActionAttempt) -> Manoeuvre:
    """Compares one die with its target or each who hides within its sight, and each hidden thing nearby.

    Its line in the log is the same whether or not there was anything to find.
    """
    fight, actor, entity = attempt.fight, attempt.actor, attempt.entity
    hidden = ((x, fight.footprint(x)) for x in fight.combatants if is_hidden_from(x, actor))
    in_sight = (each for each, place in hidden if place is None or sees(fight, actor, place))
    usual = attempt.target_roll(None, ANYWHERE).check
    assert usual is not None
    creatures = _checks(attempt, attempt.listed or in_sight)
    near = hidden_near(fight, actor) if actor.side is Side.PARTY else []
    things = [(each, replace(usual, theirs=difficulty_sum(each.search))) for each in near]
    sought = [(fight.name(x), check) for x, check in creatures] + [(x.name, check) for x, check in things]
    name, easiest = min(sought, key=lambda each: each[1].needed, default=("", usual))
    note = "; ".join(f"{name} needed {check.needed}+" for name, check in sought)
    note = note or f"Nothing is hidden there. Difficulty {usual.theirs.total} needed {usual.needed}+"

    def carry_out(draft: Draft) -> None:
        result = read_face(draft, entity.id, easiest, draft.dice.roll(request(entity, "Search", D20)))
        draft.log(SimpleEvent(EventKind.SEARCHED, entity.ref, number=result.face, note=note))
        after_roll(draft, entity.id, result)
        for found in (each for each, check in creatures if result.face >= check.needed):
            set_hiding(draft, found.id, False)
            change_combatant(draft, found.id, hidden=False)
            unrolled(attempt, EventKind.FOUND, found).carry_out(draft)
        for thing in (each for each, check in things if result.face >= check.needed):
            set_state(draft, fight.encounter.id, thing.id, hidden=False)
            draft.log(SimpleEvent(EventKind.FOUND_THING, entity.ref, name=thing.in_a_sentence))

    whom = f" to find {name}" if name else ""
    return Manoeuvre(carry_out, easiest.chance, (f"Needs {easiest.needed}+{whom}", *easiest.working))


def give_away(draft: Draft, actor: Combatant, *, attacking: bool) -> None:
    """Ends the hiding of one who attacks or casts. From the sheet, that is in whatever fight it is in."""
    if attacking:
        end_on(draft, actor.entity_id, Ending.ATTACKING)
    for each in places_of(draft.campaign, actor.entity_id) if actor.encounter_id == SHEET_ID else [actor]:
        if each.hiding:
            set_hiding(draft, each.id, False)


def expose(draft: Draft, combatant_id: Id) -> None:
    """Exposes one who has gone down, or has left its hiding place and stands in the open after its turn."""
    fight = fight_of(draft, combatant_id)
    hider, encounter = fight.combatant(combatant_id), fight.encounter
    if fight.entity(hider).down:
        return set_hiding(draft, hider.id, False)
    if hider.square == hider.hid_at or hider.id in encounter.active:
        return None
    if not encounter.running:  # The GM is still placing it.
        return set_hiding(draft, hider.id, True, hider.seen_by)
    unaware = [each for each in _observers(fight, hider) if is_hidden_from(hider, each)]
    if noticing := [each for each in unaware if in_plain_view(fight, hider, each)]:
        change_combatant(draft, hider.id, seen_by=(*hider.seen_by, *(each.id for each in noticing)))
        if len(noticing) == len(unaware):
            set_hiding(draft, hider.id, False)
        draft.log(SimpleEvent(EventKind.EXPOSED, fight.ref(hider), fight.ref(noticing[0])))
    return None


def _observers(fight: Fight, hider: Combatant) -> list[Combatant]:
    """Its enemies in the fight, and those who wait within sight of it."""
    place = fight.footprint(hider)
    near = (x for x in fight.combatants if not x.waiting or (place and x.square and sees(fight, x, place)))
    return [x for x in near if x.side.hostile_to(hider.side) and not fight.entity(x).down]


def _checks(attempt: ActionAttempt, others: Iterable[Combatant]) -> list[tuple[Combatant, Check]]:
    return [(each, check) for each in others if (check := attempt.target_roll(each, ANYWHERE).check)]
