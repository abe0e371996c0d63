"""Tells which starter records of earlier releases a campaign has untouched, and which it has deleted."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from tdgs_desktop.exchange.characters.lineage import as_exchanged, digest
from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.locations import RESOURCES
from tdgs_desktop.rules.core.records import Id, Record
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity

SUPERSEDED = RESOURCES / "starter-superseded.txt"  # A line each: the id, the hash and the name.
ORIGINAL = "-"  # In place of the hash: the first release had this record, so every campaign began with it.


def outdated(campaign: Campaign) -> Iterator[Id]:
    """The starter records that this release has changed, and the GM has not."""
    present = {each.id: each for each in starter_records()}  # Comparing is much quicker than hashing.
    for id, old in _superseded():
        record = campaign.find(id)
        if old != ORIGINAL and record and record != present[id] and version_of(record) == old:
            yield id


def is_untouched(record: Record) -> bool:
    """Whether a record is as this or an earlier release made it."""
    return record in starter_records() or is_superseded(record)


def is_superseded(record: Record) -> bool:
    return any(id == record.id and old == version_of(record) for id, old in _superseded())


def deleted(campaign: Campaign) -> Iterator[Id]:
    """The starter records that every campaign was made with, and this one no longer has."""
    return (id for id, old in _superseded() if old == ORIGINAL and campaign.find(id) is None)


def version_of(record: Record) -> str:
    """A hash of a record. It leaves out a creature's portrait and notes, which an update keeps."""
    if isinstance(record, Entity):
        record = replace(as_exchanged(record), portrait_id=None, notes="", hp=0)
    return digest(record)


@cache
def _superseded() -> list[list[str]]:
    return [line.split()[:2] for line in SUPERSEDED.read_text(encoding="utf-8").splitlines()]
