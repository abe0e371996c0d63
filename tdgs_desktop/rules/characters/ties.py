"""Ties: what lasts only while another creature keeps it up."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from tdgs_desktop.rules.characters.conditions import end_concentration, end_conditions
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity
from tdgs_desktop.rules.model.entries import Condition, Ending
from tdgs_desktop.rules.sheet.holdings import names_source


def release(draft: Draft, source_ids: Collection[Id]) -> None:
    """Ends every tie to those who leave: their concentrations, grips, fear and charms."""
    for id in source_ids:
        if id in draft.campaign.entities:
            end_concentration(draft, id)
    _end_for_all(draft, lambda active, condition: active.source_id in source_ids and _is_tie(condition))


def let_go(draft: Draft, holder_ids: Collection[Id]) -> None:
    """Ends their grips."""
    _end_for_all(draft, lambda active, condition: active.source_id in holder_ids and condition.is_grip)


def keeps_up(campaign: Campaign, concentration_id: Id) -> bool:
    """Whether a concentration has a condition, a loan, a zone, a bomb or a summoned creature to keep up."""
    living = (each for each in campaign.entities.values() if not each.dead)
    held: list[Id | None] = []
    for entity in living:
        held += (each.concentration_id for each in entity.conditions)
        held += (each.concentration_id for each in entity.learned)
    for encounter in campaign.encounters.values():
        held += (each.payload.concentration_id for each in encounter.zones)
        held += (each.payload.concentration_id for each in encounter.bombs)
        members = (campaign.combatants[id] for id in encounter.members)
        held += (
            x.summoned.concentration_id
            for x in members
            if x.summoned and not campaign.entities[x.entity_id].dead
        )
    return concentration_id in held


def end_idle_concentrations(draft: Draft, entities: Iterable[Entity]) -> None:
    """Ends each concentration that has lost the last thing that it kept up. One for words alone stays."""
    for entity in entities:
        for each in entity.concentrations:
            busy = keeps_up(draft.campaign, each.id)
            if each.sustains and not busy:
                end_concentration(draft, entity.id, each.id)
            elif busy and not each.sustains:
                held = draft.entity(entity.id).concentrations
                marked = tuple(replace(x, sustains=True) if x.id == each.id else x for x in held)
                draft.change_entity(entity.id, concentrations=marked)


def _is_tie(condition: Condition) -> bool:
    return (
        condition.is_grip
        or Ending.SOURCE_FALLS in condition.ends_on
        or any(map(names_source, condition.effects))
    )


def _end_for_all(draft: Draft, ends: Callable[[ActiveCondition, Condition], bool]) -> None:
    for entity in draft.campaign.entities.values():
        if entity.conditions:
            end_conditions(
                draft, entity.id, lambda x: ends(x, draft.campaign.entry(Condition, x.condition_id))
            )
