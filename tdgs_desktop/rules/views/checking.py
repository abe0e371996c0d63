"""What is wrong in a campaign: broken references, unfit entries and unmet prerequisites."""

from collections.abc import Iterator

from tdgs_desktop.rules.core.records import Frozen, Id, Record
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign, Stash
from tdgs_desktop.rules.model.encounter import Combatant, Encounter
from tdgs_desktop.rules.model.entity import GATED, Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, Entry
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.references import references, referent


class CampaignProblem(Frozen):
    text: str  # One line.
    record_id: Id | None = None  # Where to go to mend it.


def campaign_problems(campaign: Campaign) -> list[CampaignProblem]:
    found = []
    for record in campaign.records():
        faults = list(_broken_references(campaign, record))
        if not faults and isinstance(record, Entry):
            faults = [each.message for each in problems(campaign, record)]
        elif not faults and isinstance(record, Entity) and record.roster is not Roster.COPY:
            faults = _unmet(campaign, record)
        owner = campaign.encounters.get(getattr(record, "encounter_id", None) or "") or record
        subject = ", ".join(dict.fromkeys(filter(None, (owner.name, record.name)))) or "A combatant"
        found += [CampaignProblem(" ".join(f"{subject}: {fault}".split()), owner.id) for fault in faults]
    return sorted(dict.fromkeys(found), key=lambda each: each.text.casefold())


def _broken_references(campaign: Campaign, record: Record) -> Iterator[str]:
    for noun, id in references(record):
        if referent(campaign, noun, id) is None:
            yield f"Refers to a missing {noun} ({id})."
    if isinstance(record, Entity | Stash):
        held = {None, *(each.id for each in record.possessions)}
        if any(each.container_id not in held for each in record.possessions):
            yield "Has something packed in a missing container."
    if isinstance(record, Entity | Combatant) and record.encounter_id not in (None, *campaign.encounters):
        yield "Belongs to a missing encounter."
    if isinstance(record, Combatant) and record.entity_id not in campaign.entities:
        yield "Has a combatant whose character or creature is missing."
    if isinstance(record, Encounter):
        if record.map_id and record.map_id not in campaign.maps:
            yield "Its map is missing."
        listed = (*record.members, *record.departed, *record.order, *record.active)
        if any(id not in campaign.combatants for id in listed):
            yield "Lists a missing combatant."


def _unmet(campaign: Campaign, entity: Entity) -> list[str]:
    try:
        return [
            f"{ability.name} has an unmet prerequisite. {verdict.reason}"
            for learned in entity.learned
            if learned.source in GATED and not learned.duration
            for ability in [campaign.entry(Ability, learned.ability_id)]
            for verdict in prerequisite_statuses(campaign, entity, ability)
            if verdict.blocks
        ]
    except Refusal:  # An entry that it uses has a broken reference, which is reported there.
        return []
