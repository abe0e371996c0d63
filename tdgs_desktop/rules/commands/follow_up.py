"""What follows every command, whatever it changed, so that no rule has to remember it."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import party_viewers, squares_the_party_sees
from tdgs_desktop.rules.battlefield.whereabouts import fighting_in
from tdgs_desktop.rules.characters.conditions import end_what_was_kept_up
from tdgs_desktop.rules.characters.ties import end_idle_concentrations, release
from tdgs_desktop.rules.combat.setup.attendance import bring_back, excuse_the_absent
from tdgs_desktop.rules.combat.turns.chosen import play_planned
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.combat.turns.joining import keep_track
from tdgs_desktop.rules.combat.turns.sheet_use import meeting
from tdgs_desktop.rules.combat.turns.triggers import fire_triggers
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.maps.fog import remember_doors, reveal_in_sight
from tdgs_desktop.rules.maps.placing import move_to_fit
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.encounter import Phase
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.sheet import sheet_of


def follow_up(draft: Draft, before: Campaign) -> None:
    """Applies a change's consequences, keeps HP and tokens within bounds, and lifts the fog."""
    _consequences(draft, before)
    changed = _changed_entities(before, draft.campaign)
    for entity in changed:
        if entity.hp > (most := sheet_of(draft.campaign, entity).max_hp.total):
            draft.change_entity(entity.id, hp=most)
    grown = {each.id for each in changed if _width(draft.campaign, each.id) > _width(before, each.id) >= 0}
    for id in [each.id for each in draft.campaign.encounters.values() if each.map_id]:
        now = Fight(draft.campaign, id)
        was = Fight(before, id) if id in before.encounters else None
        laid_anew = was is None or _extent(was) != _extent(now) or (_begun(was) and not _begun(now))
        if laid_anew or grown:
            move_to_fit(
                draft, id, [each.id for each in now.combatants if laid_anew or each.entity_id in grown]
            )
        if now.encounter.fog and now.encounter.party_sight and _has_changed(before, now):
            # Only when something bears on it, or the GM could never put fog back where the party looks.
            unchanged = was and not laid_anew and _sees_the_same(was, Fight(draft.campaign, id))
            if not unchanged:
                reveal_in_sight(draft, id)
        if was and (now.encounter.unseen_doors or now.encounter.toggled_doors != was.encounter.toggled_doors):
            remember_doors(draft, was)


def _consequences(draft: Draft, before: Campaign) -> None:
    log_id = draft.encounter_id
    changes = list(before.entities.differences(draft.campaign.entities))
    if gone := [old for old, new in changes if old and new is None]:
        release(draft, {each.id for each in gone})
        end_what_was_kept_up(draft, {x.id for each in gone for x in each.concentrations})
    draft.due = [each for each in draft.due if each.entity_id in draft.campaign.entities]
    while draft.due:
        with meeting(draft, draft.due[0].entity_id, draft.due[0].other_id) as id:
            fire_triggers(draft, id)
    returned = [old.id for old, new in changes if old and new and old.absent and not new.absent]
    # A character can be in two fights. The one being played has the last word.
    for each in sorted(draft.campaign.encounters.values(), key=lambda each: each.id == log_id):
        for entity_id in returned:
            bring_back(draft, entity_id, each.id)
        if _has_changed(before, Fight(draft.campaign, each.id)):
            excuse_the_absent(draft, each.id)
            apply_consequences(draft, each.id)
            play_planned(draft, each.id)
            keep_track(draft, each.id, before)
    draft.encounter_id = log_id
    if changes or before.encounters is not draft.campaign.encounters:
        end_idle_concentrations(draft, draft.campaign.entities.values())
        for entity in draft.campaign.entities.values():
            if entity.surroundings and not fighting_in(draft.campaign, entity.id):
                draft.change_entity(entity.id, surroundings=None)


def _has_changed(before: Campaign, fight: Fight) -> bool:
    now, encounter = fight.campaign, fight.encounter
    return (
        now.library is not before.library
        or now.maps is not before.maps
        or before.encounters.get(encounter.id) is not encounter
        or any(
            before.combatants.get(x.id) is not x or before.entities.get(x.entity_id) is not fight.entity(x)
            for x in fight.combatants
        )
    )


def _changed_entities(before: Campaign, after: Campaign) -> list[Entity]:
    """Those whose sheets may differ, which after an edit of the library is everyone."""
    if after.library is not before.library:
        return list(after.entities.values())
    return [new for _, new in before.entities.differences(after.entities) if new]


def _width(campaign: Campaign, entity_id: Id) -> int:
    """How many squares across it keeps others from: 0 if it is dead or Tiny, and -1 if it does not exist."""
    if (entity := campaign.entities.get(entity_id)) is None:
        return -1
    size = sheet_of(campaign, entity).size
    return 0 if entity.dead or size is Size.TINY else size.squares


def _begun(fight: Fight) -> bool:
    return fight.encounter.phase is not Phase.PREPARING


def _extent(fight: Fight) -> tuple[Id, int, int] | None:
    battle_map = fight.campaign.maps.get(fight.encounter.map_id or "")
    return (battle_map.id, battle_map.width, battle_map.height) if battle_map else None


def _sees_the_same(was: Fight, now: Fight) -> bool:
    """Whether the fog followed the party's sight before, from the same places and to the same squares."""
    return (
        was.encounter.fog
        and was.encounter.party_sight
        and party_viewers(was) == party_viewers(now)
        and squares_the_party_sees(was) == squares_the_party_sees(now)
    )
