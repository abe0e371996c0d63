"""Turning a plan into a character."""

from dataclasses import replace
from itertools import count
from random import Random

from tdgs_desktop.rules.characters.advancement import at_class_level
from tdgs_desktop.rules.characters.editing import at_full_hp
from tdgs_desktop.rules.characters.equipment import acquire
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.creation.plan import (
    CharacterPlan,
    plan_problems,
    planned_purse,
    planned_stats,
    planned_xp,
)
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Learned, XpEntry
from tdgs_desktop.rules.model.entries import Ability
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.values import name_problems


def create_character(draft: Draft, plan: CharacterPlan, id: Id) -> None:
    """Adds the planned character. The GM can allow an unfinished plan, but not a missing or taken name."""
    problems = [each for each in plan_problems(draft.campaign, plan) if each.blocks]
    if not plan.name.strip() or list(name_problems(draft.campaign, Entity(id="", name=plan.name))):
        raise Refusal(*(each.text for each in problems))
    draft.refuse_unless_overridden(*(each.text for each in problems))
    _put_character(draft, plan, id)


def planned_character(campaign: Campaign, plan: CharacterPlan) -> Entity:
    """The character as the plan stands, finished or not."""
    ids = map(str, count())
    draft = Draft(campaign, Dice(Random(0)), lambda: next(ids))
    _put_character(draft, plan, "planned")
    return draft.entity("planned")


def _put_character(draft: Draft, plan: CharacterPlan, id: Id) -> None:
    xp = planned_xp(draft.campaign, plan)
    entity = Entity(
        id=id,
        name=plan.name.strip(),
        type=plan.type,
        player=plan.player.strip(),
        race_id=plan.race_id,
        size=plan.size,
        stats=planned_stats(draft.campaign, plan),
        purse=planned_purse(draft.campaign, plan),
        ledger=(XpEntry(draft.new_id(), xp, "Starting XP"),) if xp else (),
        portrait_id=plan.portrait_id,
        story=plan.story,
    )
    for class_id, level in plan.classes.items():
        entity = at_class_level(draft.campaign, entity, class_id, level)
    draft.put(entity)
    for item_id, quantity in plan.items.items():
        acquire(draft, id, item_id, quantity)
    _copy_abilities(draft, id, plan.abilities)
    entity = at_full_hp(draft.campaign, draft.entity(id))
    if plan.hp is not None and plan.hp < entity.hp:
        knocked_out = plan.hp <= sheet_of(draft.campaign, entity).knockout.total
        entity = replace(entity, hp=plan.hp, knocked_out=knocked_out)
    draft.put(entity)


def _copy_abilities(draft: Draft, id: Id, levels: dict[Id, int]) -> None:
    """Adds the abilities copied from paper, and waives any prerequisite that is unmet once all are in."""
    campaign, held = draft.campaign, sheet_of(draft.campaign, draft.entity(id)).held
    new = [Learned(each, level) for each, level in levels.items() if level > _lasting(held.get(each))]
    entity = draft.change_entity(id, learned=tuple(new))
    for number, each in enumerate(new):
        unmet = (
            v
            for v in prerequisite_statuses(campaign, entity, campaign.entry(Ability, each.ability_id))
            if not v.met
        )
        new[number] = replace(each, waived=tuple(verdict.prerequisite for verdict in unmet))
    draft.change_entity(id, learned=tuple(new))


def _lasting(held: HeldAbility | None) -> int:
    return held.lasting_level if held else 0
