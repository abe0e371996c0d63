"""What an action leaves in the fight: zones, and summoned creatures."""

from collections.abc import Sequence
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.battlefield.zones import is_caught
from tdgs_desktop.rules.characters.copies import put_copies
from tdgs_desktop.rules.combat.attacks.delivery import deliver_unrolled
from tdgs_desktop.rules.core.squares import Footprint
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import SHEET_ID, change_encounter, open_fight
from tdgs_desktop.rules.grid.areas import Area, Shape, parse_area
from tdgs_desktop.rules.maps.placing import free_square
from tdgs_desktop.rules.model.encounter import Combatant, PlacedZone, Side, Summoning
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.outcomes import Summon
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.model.payload import Payload
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.actions import with_outcomes


def leave_behind(
    draft: Draft, fight: Fight, payload: Payload, area: PlacedArea | None, spot: Footprint | None,
    caught: Sequence[Combatant],
) -> bool:  # fmt: skip
    """Leaves a payload's zones and creatures on its area, or else at `spot`, and says whether it has any.

    Off the map, `caught` are inside its zones.
    """
    outcomes = [each for each in payload.use.outcomes if isinstance(each, LeaveZone | Summon)]
    if not outcomes:
        return False
    encounter_id, entity_ids = fight.encounter.id, [each.entity_id for each in caught]
    if encounter_id == SHEET_ID and (real := fighting_in(draft.campaign, payload.source_id)):
        # It is used from the sheet in mid-fight, so it lands round its target, or else its user.
        fight, encounter_id = Fight(draft.campaign, real.id), real.id
        spot = next(
            (fight.footprint(fight.by_entity[id]) for id in entity_ids if id in fight.by_entity), None
        )
    for outcome in outcomes:
        fight = open_fight(draft, encounter_id)
        user = fight.by_entity.get(payload.source_id)
        here = fight.footprint(user) if user else None
        at = here if outcome.on_self else spot or here
        if isinstance(outcome, LeaveZone):
            ids = [payload.source_id] if outcome.on_self else entity_ids
            inside = [fight.by_entity[id] for id in ids if id in fight.by_entity]
            _leave_zone(draft, fight, payload, outcome, zone_area(payload.use, outcome, area, at), inside)
        elif user:
            _summon(draft, fight, user, payload, outcome, at)
    return True


def zone_area(
    use: Use, zone: LeaveZone, area: PlacedArea | None, spot: Footprint | None
) -> PlacedArea | None:
    """Where a zone would lie: on the use's area, or else round `spot`."""
    if area and not zone.on_self:
        return area
    shape = parse_area(use.area) if use.area and not zone.on_self else Area(Shape.CIRCLE, zone.radius)
    return PlacedArea(shape, spot) if spot else None


def _last_round(fight: Fight, duration: Duration) -> int | None:
    return fight.encounter.round + duration.rounds if duration.lasts is Lasts.ROUNDS else None


def _leave_zone(
    draft: Draft, fight: Fight, payload: Payload, rules: LeaveZone, area: PlacedArea | None,
    inside: Sequence[Combatant],
) -> None:  # fmt: skip
    encounter, board, maker = fight.encounter, fight.board, fight.by_entity.get(payload.source_id)
    # If the action has had its own effect on those inside, that stands for this turn's strike.
    direct = any(not (x.on_self or isinstance(x, LeaveZone | Summon)) for x in payload.use.outcomes)
    payload, side = with_outcomes(payload, rules.outcomes), maker.side if maker else Side.NEUTRAL
    draft.log(SimpleEvent(EventKind.ZONE_LEFT, fight.ref(maker) if maker else None, name=payload.name))
    if encounter.id == SHEET_ID:  # With no fight for it to last in, it strikes once.
        for each in () if direct else inside:
            if is_caught(rules.catches, side, each.side):
                deliver_unrolled(
                    draft, fight, Situation.of(fight, payload, each.entity_id).judged(payload), each
                )
        return
    squares = tuple(sorted(area.reached(board))) if area and board else ()
    levels = area.levels(board) if area and board else (0, 0)
    zone = PlacedZone(
        draft.new_id(), payload, rules, side, squares, levels, _last_round(fight, rules.duration)
    )
    ticked = {zone.id: tuple(each.id for each in inside)} if not squares else {}
    struck = (*encounter.struck, *((payload.name, each.id) for each in inside if direct))
    zones = (*encounter.zones, zone)
    change_encounter(draft, encounter.id, zones=zones, inside=encounter.inside | ticked, struck=struck)


def _summon(
    draft: Draft, fight: Fight, user: Combatant, payload: Payload, outcome: Summon, near: Footprint | None
) -> None:
    pattern, encounter_id = draft.campaign.entities.get(outcome.creature_id), fight.encounter.id
    if pattern is None or user.summoned:  # Or a creature that summons its own kind would never stop.
        draft.log(SimpleEvent(EventKind.CAME_TO_NOTHING, fight.ref(user), name=payload.name))
        return
    draft.log(SimpleEvent(EventKind.SUMMONED, fight.ref(user), name=pattern.name, number=outcome.count))
    if encounter_id == SHEET_ID:
        return
    summoned = Summoning(
        user.id, payload.cause, _last_round(fight, outcome.duration), payload.concentration_id
    )
    group, ids = draft.new_id() if outcome.count > 1 else None, []
    for copy in put_copies(draft, fight, pattern, outcome.count):
        fight = open_fight(draft, encounter_id)
        combatant = Combatant(
            id=draft.new_id(), name=copy.name, encounter_id=encounter_id, entity_id=copy.id,
            side=user.side, group=group, summoned=summoned,
        )  # fmt: skip
        draft.put(
            replace(combatant, square=free_square(fight, combatant, (near.x, near.y) if near else None))
        )
        change_encounter(draft, encounter_id, members=(*fight.encounter.members, combatant.id))
        ids.append(combatant.id)
    order, acted = fight.encounter.order, fight.encounter.acted
    if order:
        together = (n for n, x in enumerate(map(fight.combatant, order), 1) if x.place_id == user.place_id)
        after = max(together, default=len(order))
        acted += tuple(ids) if fight.encounter.running else ()
        change_encounter(draft, encounter_id, order=(*order[:after], *ids, *order[after:]), acted=acted)
