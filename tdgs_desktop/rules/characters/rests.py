"""What the end of a scene, a short rest and a long rest give back (Documents 6 to 8)."""

from dataclasses import replace

from tdgs_desktop.rules.characters.conditions import end_concentration, end_conditions
from tdgs_desktop.rules.characters.cooldowns import reset_cooldowns
from tdgs_desktop.rules.characters.health import heal, knock_out
from tdgs_desktop.rules.characters.possessions import recharges
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Cooldown, Lasts
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import STASH_ID
from tdgs_desktop.rules.sheet.defences import pools
from tdgs_desktop.rules.sheet.sheet import sheet_of

SHORT_REST_PERCENT = 25


def end_scene(draft: Draft, entity_id: Id) -> None:
    end_concentration(draft, entity_id)
    _expire(draft, entity_id, Lasts.ROUNDS, Lasts.SCENE)
    reset_cooldowns(draft, entity_id, Cooldown.ROUND, Cooldown.SCENE)
    entity = draft.entity(entity_id)
    sheet = sheet_of(draft.campaign, entity)
    recharged = {pool.key for pool in pools(sheet, entity) if pool.recharges}
    recharged |= {key for key in entity.drained if recharges(draft.campaign, entity, key)}
    drained = {key: amount for key, amount in entity.drained.items() if key not in recharged}
    draft.change_entity(entity_id, drained=drained, wear=0, last_stand=None, short_rests=0, prompts=())
    if entity.last_stand and not entity.down and entity.hp <= sheet.knockout.total:
        knock_out(draft, entity_id)


def short_rest(draft: Draft, entity_id: Id) -> None:
    entity = draft.entity(entity_id)
    if entity.short_rests >= draft.campaign.settings.short_rests:
        draft.refuse_unless_overridden(f"{entity.name} has already rested since the last scene.")
    draft.change_entity(entity_id, short_rests=entity.short_rests + 1)
    _recover(draft, entity_id, SHORT_REST_PERCENT, "a short rest")


def end_day(draft: Draft, entity_id: Id) -> None:
    """What the time of a long rest does, to the living and the dead alike."""
    end_scene(draft, entity_id)
    _expire(draft, entity_id, Lasts.DAY)
    reset_cooldowns(draft, entity_id, Cooldown.DAY)


def long_rest(draft: Draft, entity_id: Id) -> None:
    end_day(draft, entity_id)
    _recover(draft, entity_id, 100, "a long rest")


def recharge_stash(draft: Draft, *longer: Cooldown) -> None:
    """Gives the things in the stash what the end of a scene would give them in somebody's pack."""
    reset_cooldowns(draft, STASH_ID, Cooldown.ROUND, Cooldown.SCENE, *longer)
    stash = draft.campaign.stash
    drained = {key: n for key, n in stash.drained.items() if not recharges(draft.campaign, stash, key)}
    if drained != stash.drained:
        draft.put(replace(stash, drained=drained))


def _recover(draft: Draft, entity_id: Id, percent: int, cause: str) -> None:
    entity = draft.entity(entity_id)
    if entity.hp < sheet_of(draft.campaign, entity).max_hp.total:
        heal(draft, entity_id, percent, cause)


def _expire(draft: Draft, entity_id: Id, *ending: Lasts) -> None:
    end_conditions(draft, entity_id, lambda active: active.duration.lasts in ending)
    learned = draft.entity(entity_id).learned
    kept = tuple(each for each in learned if not (each.duration and each.duration.lasts in ending))
    if kept != learned:
        draft.change_entity(entity_id, learned=kept)
