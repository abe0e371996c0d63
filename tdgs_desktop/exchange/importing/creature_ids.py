"""The ids of a bundle's creatures. They are settled early, because the bundle's entries may summon them."""

from collections.abc import Iterable

from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.characters.entry_finder import free_id
from tdgs_desktop.exchange.reading.words import name_key
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity, Roster


class CreatureIds:
    """Which creature of the bestiary each file's id or name will mean."""

    def __init__(self, campaign: Campaign, bundle: Bundle, entry_ids: Iterable[Id]) -> None:
        self.known = {each.id: each for each in campaign.roster(Roster.BESTIARY)}
        self.stand_ins: list[Entity] = []  # For those that are new: only an id and a name.
        self._names = {name_key(each.name): each.id for each in self.known.values()}
        self._local: dict[tuple[str, str], Id] = {}  # By file, and the file's id or name.
        taken = set(entry_ids)
        for found in bundle.entities:
            if found.roster is not Roster.BESTIARY or not found.name:
                continue
            file, name = found.source.place.file, name_key(found.name)
            given = found.record.id if found.record else ""
            id = given if given in self.known else self._names.get(name)
            if id is None:
                free = given and given not in taken and campaign.find(given) is None
                id = self._names[name] = given if free else free_id(campaign, "creature", found.name, taken)
                self.known[id] = Entity(id=id, name=found.name, roster=Roster.BESTIARY)
                self.stand_ins.append(self.known[id])
                taken.add(id)
            self._local[file, name] = self._local[file, given or name] = id

    def id_of(self, reference: str, file: str) -> Id | None:
        local = self._local.get((file, reference)) or self._local.get((file, name_key(reference)))
        return local or (reference if reference in self.known else self._names.get(name_key(reference)))
