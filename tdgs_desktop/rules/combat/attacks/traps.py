"""A trap going off. It is resolved as an explosion with no thrower, on the square of whoever sprang it."""

from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.placed_area import PlacedArea
from tdgs_desktop.rules.battlefield.position import Position
from tdgs_desktop.rules.battlefield.situation import Situation
from tdgs_desktop.rules.combat.attacks.attempt import TargetRoll
from tdgs_desktop.rules.combat.attacks.explosions import explode
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.resolution import Check
from tdgs_desktop.rules.core.squares import Direction
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Line, Sum
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import fight_of
from tdgs_desktop.rules.maps.placing import move_to_fit
from tdgs_desktop.rules.model.battle_map import Cover
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.effects import Helpless
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.model.event_kinds import EventKind
from tdgs_desktop.rules.model.events import SimpleEvent
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.payload import DamagePart, Payload
from tdgs_desktop.rules.model.things import Trap
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.actions import damage_parts

PLAIN_ATTACK = Use(BaseAction.RANGED, rolled=True, outcomes=(Damage(),))


def usable_by_traps(campaign: Campaign) -> list[Ability | Item]:
    entries: list[Ability | Item] = [*campaign.entries(Ability), *campaign.entries(Item)]
    return by_name(each for each in entries if each.use and each.use.outcomes)


def payload_of_trap(campaign: Campaign, trap: Trap) -> Payload:
    entry = campaign.library.get(trap.ability_id or trap.item_id or "")
    use = (entry.use if isinstance(entry, Ability | Item) else None) or PLAIN_ATTACK
    parts = tuple(x for x in damage_parts((entry or trap).name, use.outcomes, 1) if entry or x.amount != "0")
    if (parts or use is PLAIN_ATTACK) and use.adds_stat and use.yours:
        parts = (DamagePart("Its stat", str(trap.stat), parts[0].damage_type if parts else ""), *parts)
    spell = isinstance(entry, Ability) and entry.type is AbilityType.SPELL
    return Payload(
        trap.public_name, replace(use, concentration=False), trap.id, trap.stat, magical=spell, parts=parts,
        magic=entry.magic if isinstance(entry, Ability) else None, tags=entry.tags if entry else (),
    )  # fmt: skip


def spring_traps(draft: Draft) -> None:
    """Sets off every trap that has been stepped on, and any that those push someone into."""
    while draft.tripped:
        victim_id, trap = draft.tripped.pop(0)
        fight = fight_of(draft, victim_id)
        victim, payload = fight.combatant(victim_id), payload_of_trap(draft.campaign, trap)
        place, caught = fight.footprint(victim), [victim]
        draft.log(SimpleEvent(EventKind.TRAP_SPRUNG, fight.ref(victim), name=trap.in_a_sentence))
        if place and payload.use.area:
            area = PlacedArea.at(payload.use.area, (place.x, place.y), Direction.N, fight)
            others = (x for x, cover in area.inside(fight) if cover is not Cover.FULL)
            caught += (each for each in others if each.id != victim_id)
        explode(draft, fight, payload, [_roll_against(fight, payload, each) for each in caught], place)
        move_to_fit(draft, fight.encounter.id, [victim_id])  # It may have been passing an ally.


def _roll_against(fight: Fight, payload: Payload, target: Combatant) -> TargetRoll:
    use, situation, check = payload.use, Situation.of(fight, payload, target.entity_id), None
    # The roll of a scattering area is only its throw, which a trap does not need.
    if use.rolled and (use.area_rolls or not (use.scatter and use.area)):
        sheet, stat = situation.defender(target.entity_id), use.theirs or Stat.REF
        bonuses = [Line("To hit", use.hit_bonus)] * bool(use.hit_bonus)
        check = Check(
            Sum("Its stat", (Line(payload.name, payload.source_stat),)),
            sheet.effective(stat, use.action, None, defending=True),
            Sum("Modifiers", (*bonuses, *sheet.incoming_bonuses(use.action, payload.source_id, None))),
            helpless=stat is Stat.REF and bool(sheet.effects(Helpless)),
        )
    return TargetRoll(target, Position(), check, situation.judged(payload))
