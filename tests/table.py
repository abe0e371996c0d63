"""Sets up and plays the rules without a file or a window."""

from itertools import count
from random import Random

from tdgs_desktop.exchange.pack import starter_records
from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, DiceOwner
from tdgs_desktop.rules.core.stats import Stat, average_stats
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.rules.maps.placing import place_all
from tdgs_desktop.rules.model.campaign import Campaign, named
from tdgs_desktop.rules.model.entity import Entity, Learned, Possession
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.views.log import details_of, text_of
from tests.scripted import Script


def make_entity(campaign, name, abilities=None, items=(), **fields):
    """`make_entity(campaign, "Bo", {"Shooter": 4}, ["Longbow"], DEX=15)`. Its id is its name."""
    stats = average_stats() | {Stat(key): fields.pop(key) for key in list(fields) if key.isupper()}
    found = {(entry.noun, entry.name): entry for entry in campaign.library.values()}
    learned = tuple(Learned(found["ability", each].id, level) for each, level in (abilities or {}).items())
    possessions = tuple(
        Possession(f"{name}/{each}", found["item", each].id, equipped=bool(found["item", each].slots))
        for each in items
    )
    return Entity(id=name, name=name, stats=stats, learned=learned, possessions=possessions, **fields)


def place(draft, combatant_id, square):
    place_all(draft, {combatant_id: square})


class Tabletop:
    def __init__(self):
        self.campaign = Campaign().changed(starter_records())
        self.events = []
        self.asked = []
        self.generator = Random(1)
        self._ids = count()

    def do(self, action, *arguments, dice=None, anyway=False, **keywords):
        """Runs a command, or `action(draft, ...)`. `dice` lists every typed result, and all must be used."""
        faces, returned = list(dice or ()), []
        source = Dice(
            self.generator, frozenset() if dice is None else frozenset({DiceOwner.PLAYER, DiceOwner.GM})
        )

        def run(draft):
            returned.append(action(draft, *arguments, **keywords))

        while True:
            try:
                played = run_command(
                    self.campaign,
                    action if isinstance(action, Command) else Script("", run),
                    source,
                    lambda: f"id-{next(self._ids)}",
                    anyway=anyway,
                )
                break
            except DiceNeeded as needed:
                assert len(faces) >= len(needed.due), f"no dice left for {needed}"
                self.asked.append(list(needed.due.values()))
                source.supply(needed.due, [faces.pop(0) for _ in needed.due])
        assert not faces, f"dice left over: {faces}"
        self.campaign = played.campaign
        self.events += played.events
        return returned[-1] if returned else None

    def put(self, *records):
        self.campaign = self.campaign.changed(records)

    def add(self, name, abilities=None, items=(), **fields):
        self.do(add_entity, make_entity(self.campaign, name, abilities, items, **fields))
        return name

    def entry(self, kind, name):
        return named(self.campaign.entries(kind), name)

    def entity(self, id):
        return self.campaign.entities[id]

    def sheet(self, id):
        return sheet_of(self.campaign, self.entity(id))

    @property
    def log(self):
        return "\n".join(line for event in self.events for line in (text_of(event), *details_of(event)))
