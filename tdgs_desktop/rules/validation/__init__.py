"""What makes a library entry or a creature unfit to save. Editors and importers both ask here."""

from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Entry, RollTable
from tdgs_desktop.rules.validation.combinations import combination_problems
from tdgs_desktop.rules.validation.entities import entity_problems
from tdgs_desktop.rules.validation.links import link_problems
from tdgs_desktop.rules.validation.problem import Path, Problem
from tdgs_desktop.rules.validation.roll_tables import table_problems
from tdgs_desktop.rules.validation.values import name_problems, value_problems

__all__ = ["Path", "Problem", "problems"]


def problems(campaign: Campaign, record: Entry | Entity) -> list[Problem]:
    """`record` may be new, or a changed copy of one in the campaign."""
    found = [*name_problems(campaign, record)]
    if isinstance(record, Entity):
        found += entity_problems(campaign, record)
    else:
        found += [*value_problems(record), *combination_problems(record), *link_problems(campaign, record)]
    if isinstance(record, RollTable):
        found += table_problems(record)
    return list(dict.fromkeys(found))
