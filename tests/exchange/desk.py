"""A campaign without a file or a window, into which text can be imported."""

import json
import zlib
from itertools import count
from uuid import uuid4

from tdgs_desktop.exchange.characters.character_file import character_json
from tdgs_desktop.exchange.importing.plan import ApplyImport, plan_import
from tdgs_desktop.exchange.importing.proposal import Choices, ImportChoice
from tdgs_desktop.exchange.importing.sources import read_files
from tdgs_desktop.rules.model.campaign import Campaign, named
from tests.table import Tabletop

ABILITIES = """\
Tricks of the salt road

NAME: Sling Hand
TYPE: Skill
TIER: 1
TIMING: Passive
COOLDOWN: None
DESCRIPTION: A shepherd’s childhood, à la dure.
EFFECT: Stones go where you look.
STAT_BONUS:
  VALUE: +4 to DEX
  APPLIES_TO: Ranged attacks
  SCALING: Default

NAME: Hail of Stones
TYPE: Skill
TIER: 2
TIMING: Action
COOLDOWN: Scene
DESCRIPTION:
  Five in the air at once.
PREREQUISITES:
  - Sling Hand at Level 4
  - DEX 13
  - Must have driven off a wolf
EFFECT: One attack.

NAME: Salt Whip
TYPE: Spell
TIER: 1
MAGIC TYPE: Divine
TIMING: Action
COOLDOWN: Round
PREREQUISITES:
STAT_REQUIRED: WIS at value 11
RESOLUTION:
YOUR_STAT: WIS
THEIR_STAT: REF
DAMAGE (if any):
  Damage Type: Cold
  Damage: 2d6+1

NAME: Dune Feet
TYPE: Trait
SOURCE: Racial
EFFECT: Sand is normal ground.
"""
CREATURES = """\
Name,Type,Size,STR,DEX,REF,CON,MOV,INT,WIS,CHA,LUK,Notes
Salt Moth,Creature,Tiny,2,9,12,3,8,2,6,2,0,"Pale, and many"
Toll Bruiser,NPC,Medium,13,9,9,12,9,8,8,9,-1,Café regular
"""
ENTITY = {
    "identity": {
        "name": "Odile Marsh", "type": "Player", "race": "Human", "class_levels": [], "size": "Medium",
    },
    "stats": {"str": 9, "dex": 14, "con": 11, "int": 10, "wis": 12, "cha": 8, "ref": 13, "mov": 10, "luk": 1},
    "abilities": {"skills": [{"name": "Shooter", "level": 6}], "spells": [], "traits": ["Stubborn Streak"]},
    "equipment": {
        "weapons": [{"name": "Flint Knife", "hit_bonus": 1, "damage_bonus": 2}],
        "armor": [{"name": "Felt Coat", "deflection": 0.10}],
        "accessories": [{"name": "Ram Charm", "stat_bonuses": {"con": 2}}],
        "items": [{"name": "Fig", "quantity": 4}],
    },
    "status": {"current_hp": 50, "conditions": [], "xp": 120},
}  # fmt: skip


def png(width=2):
    def chunk(data):
        return (len(data) - 4).to_bytes(4) + data + zlib.crc32(data).to_bytes(4)

    header = b"IHDR" + width.to_bytes(4) + (140).to_bytes(4) + b"\x08\0\0\0\0"
    chunks = (header, b"IDAT" + zlib.compress(bytes((width + 1) * 140)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


class Desk(Tabletop):
    def __init__(self, folder, starter=True):
        super().__init__()
        self.folder, self.pictures = folder / str(uuid4()), {}
        self.folder.mkdir()
        self._ids = (f"{self.folder.name}-{number}" for number in count())
        if not starter:
            self.campaign = Campaign()

    def plan(self, *contents, on_conflict="keep", each=None):
        """Each content is a path, bytes, text, or something to write as JSON."""
        paths = []
        for number, content in enumerate(contents, 1):
            text = json.dumps(content, indent=1) if isinstance(content, dict | list) else content
            paths.append(self.folder / f"file{number}" if isinstance(text, str | bytes) else text)
            if isinstance(text, str | bytes):
                paths[-1].write_bytes(text.encode() if isinstance(text, str) else text)
        return plan_import(self.campaign, read_files(paths), Choices(each or {}, ImportChoice(on_conflict)))

    def take(self, *contents, **choices):
        plan = self.plan(*contents, **choices)
        self.do(ApplyImport(plan).run)
        self.pictures |= plan.pictures
        return plan

    def problems(self, *contents):
        return [str(each) for each in self.plan(*contents).problems]

    def who(self, name):
        return named(self.campaign.entities.values(), name)

    def export(self, name):
        return json.loads(json.dumps(character_json(self.campaign, self.who(name), self.pictures.get)))

    def change(self, name, /, **fields):
        self.do(lambda draft: draft.change_entity(self.who(name).id, **fields))


def line_for(plan, name):
    return next(each for each in plan.proposals if each.title == name)


def notes(plan):
    return "\n".join(map(str, plan.notes))
