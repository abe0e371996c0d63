"""The campaigns that are measured."""

from dataclasses import replace
from functools import cached_property
from io import BytesIO
from random import Random

from PIL import Image

from tdgs_desktop.rules.characters.checks import difficulty_check
from tdgs_desktop.rules.characters.editing import add_entity
from tdgs_desktop.rules.characters.equipment import acquire, swap_in
from tdgs_desktop.rules.combat.turns.rounds import start_fight
from tdgs_desktop.rules.core.resolution import CheckResult
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.maps.fog import set_party_sight
from tdgs_desktop.rules.model.battle_map import BattleMap, Light, LightSource, Wall, WallKind
from tdgs_desktop.rules.model.campaign import Note, named
from tdgs_desktop.rules.model.encounter import Combatant, Encounter, Side
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.events import CheckRolled
from tdgs_desktop.workspace.creating import create_campaign
from tdgs_desktop.workspace.workspace import Workspace
from tests.scripted import perform
from tests.table import make_entity

FIGHT = "fight"
SKILLS = {"Shooter": 4, "Power Strike": 2, "Fireball": 1, "Heal": 1, "Darkvision": 1}
GEAR = ("Longbow", "Leather Armour", "Firebomb", "Healing Potion", "Backpack", "Rope")


class Campaigns:
    def __init__(self, folder):
        self.folder = folder

    @cached_property
    def usual(self):
        return _make(self.folder / "Usual.tdgs", scale=1, tokens=20, side=40, walls=0)

    @cached_property
    def large(self):
        return _make(self.folder / "Large.tdgs", scale=10, tokens=500, side=200, walls=2000)

    @cached_property
    def waiting(self):
        """The usual campaign, and 60 more goblins in 12 groups that wait behind a wall."""
        path = _make(self.folder / "Waiting.tdgs", scale=1, tokens=20, side=40, walls=0)

        def add(draft):
            goblin, ids = draft.entity("Goblin 6"), []
            for number in range(60):
                copy = replace(goblin, id=f"Guard {number}", name=f"Guard {number}")
                ids.append(f"w{number}")
                draft.put(
                    copy,
                    Combatant(
                        id=ids[-1], encounter_id=FIGHT, entity_id=copy.id,
                        square=(40 + number % 2, number // 2), group_name=f"Room {number // 5}", waiting=True,
                    ),
                )  # fmt: skip
            draft.put(replace(draft.campaign.maps["map"], width=42, walls=(Wall(0, (40, 0), (40, 40)),)))
            change_encounter(draft, FIGHT, members=(*draft.campaign.encounters[FIGHT].members, *ids))

        with Workspace.open(path) as workspace:
            perform(workspace, "Add", add)
        return path

    @cached_property
    def dark(self):
        """The large campaign in the dark, under fog that follows 6 viewers, with 30 lights and 8 doors."""
        path = _make(self.folder / "Dark.tdgs", scale=10, tokens=500, side=200, walls=2000)

        def darken(draft):
            luck, grid = Random(2), draft.campaign.maps["map"]
            lights = (LightSource((luck.uniform(70, 130), luck.uniform(70, 130))) for _ in range(30))
            doors = (Wall(2000 + n, (96 + n, 94), (97 + n, 94), WallKind.DOOR) for n in range(8))
            draft.put(replace(grid, ambient=Light.DARK, lights=tuple(lights), walls=(*grid.walls, *doors)))
            for number in range(6):
                change_combatant(draft, f"c{number}", side=Side.PARTY, square=(95 + 2 * number, 106))
            acquire(draft, "Hero 0", named(draft.campaign.entries(Item), "Torch").id)
            swap_in(draft, "Hero 0", draft.entity("Hero 0").possessions[-1].id)
            set_party_sight(draft, FIGHT, True)

        with Workspace.open(path) as workspace:
            perform(workspace, "Darken", darken)
        return path

    @cached_property
    def lit(self):
        """The usual campaign in the dark, under fog that follows the party, with a torch and 8 lights."""
        path = _make(self.folder / "Lit.tdgs", scale=1, tokens=20, side=40, walls=100)

        def light(draft):
            lights = tuple(LightSource((14.5 + 5 * (n % 4), 19.5 + 6 * (n // 4))) for n in range(8))
            draft.put(replace(draft.campaign.maps["map"], ambient=Light.DARK, lights=lights))
            acquire(draft, "Hero 1", named(draft.campaign.entries(Item), "Torch").id)
            swap_in(draft, "Hero 1", draft.entity("Hero 1").possessions[-1].id)
            set_party_sight(draft, FIGHT, True)

        with Workspace.open(path) as workspace:
            perform(workspace, "Light", light)
        return path

    @cached_property
    def sample(self):
        create_campaign(path := self.folder / "Sample.tdgs", demo=True).close()
        return path

    @cached_property
    def picture(self):
        """A PNG of 20 MB and 26 megapixels."""
        image, saved = Image.new("RGB", (6000, 4340), "green"), BytesIO()
        image.paste(Image.frombytes("RGB", (2580, 2580), Random(1).randbytes(3 * 2580**2)))
        image.save(saved, "PNG", compress_level=1)
        return saved.getvalue()

    @cached_property
    def old(self):
        """The usual campaign after years of play: 30 maps with pictures, 2,000 notes and a long log."""
        path = _make(self.folder / "Old.tdgs", scale=1, tokens=20, side=40, walls=0, lines=100_000)
        luck, words = Random(1), ("the", "party’s", "bell", "rang", "at", "dusk", "goblin", "fled", "Zoë")
        records = [
            Note(id=f"note {n}", name=f"Session {n}", date="2020-01-01", number=n, text=f"{n} {text}")
            for n in range(2000)
            for text in [" ".join(luck.choices(words, k=300))]
        ]
        with Workspace.open(path) as workspace:
            for number in range(30):
                place = BattleMap(
                    id=f"map {number}", name=f"Map {number}", width=60, height=43, pixels_per_square=100,
                    picture_id=workspace.add_picture(self.picture + bytes(number)),
                )  # fmt: skip
                records += place, Encounter(id=f"room {number}", name=f"Room {number}", map_id=place.id)
            perform(workspace, "Add", lambda draft: (draft.put(*records), log_checks(draft, 3000)))
        return path


def log_checks(draft, count, **where):
    roller = draft.entity("Hero 0")
    result = CheckResult(difficulty_check(draft.campaign, roller, Stat.STR, 10), 12)
    draft.events += (CheckRolled(roller.ref, f"Roll {number}", result, **where) for number in range(count))


def _make(path, scale, tokens, side, walls, lines=5000):
    """The first character's turn, in the middle of the map, with a foe that can take any number of hits."""

    def fill(draft):
        luck, campaign, middle = Random(1), draft.campaign, side // 2
        abilities = campaign.entries(Ability)
        for number in range(500 * scale - len(campaign.library)):
            model = abilities[number % len(abilities)]
            draft.put(replace(model, id=f"ability-{number}", name=f"{model.name} {number}"))
        for number in range(50 * scale):
            kind = "Player" if number < 5 else "NPC"
            add_entity(
                draft,
                make_entity(campaign, f"Hero {number}", SKILLS, GEAR, type=kind, REF=20 - min(number, 9)),
            )
        goblin = next(each for each in campaign.roster(Roster.BESTIARY) if each.name == "Goblin")
        far = [(x, y) for x in range(side) for y in range(side) if max(abs(x - middle), abs(y - middle)) > 6]
        squares = (
            [(middle, middle + row) for row in range(5)]
            + [(middle + 5, middle)]
            + luck.sample(far, tokens - 6)
        )
        members = []
        for number, square in enumerate(squares):
            entity_id = f"Hero {number}"
            if number >= 5:
                entity_id = f"Goblin {number}"
                copy = replace(goblin, id=entity_id, name=entity_id, roster=Roster.COPY, encounter_id=FIGHT)
                tough = Entity(id=entity_id, name="Dummy", roster=Roster.COPY, encounter_id=FIGHT, type="NPC")
                draft.put(
                    replace(tough, stats=tough.stats | {"CON": 9999}, hp=49995) if number == 5 else copy
                )
            side_of = Side.PARTY if number < 5 else Side.FOES
            members.append(
                Combatant(
                    id=f"c{number}", encounter_id=FIGHT, entity_id=entity_id, side=side_of, square=square
                )
            )
        segments = []
        for number, (x, y) in enumerate(
            luck.sample(
                [each for each in far if abs(each[1] - middle) > 10 or abs(each[0] - middle) > 10], walls
            )
        ):
            segments.append(Wall(number, (x, y), (x + luck.uniform(-3, 3), y + luck.uniform(-3, 3))))
        grid = BattleMap(id="map", name="Map", width=side, height=side, walls=tuple(segments))
        draft.put(
            grid,
            *members,
            Encounter(id=FIGHT, name="Fight", map_id="map", members=tuple(x.id for x in members)),
        )
        start_fight(draft, FIGHT)
        log_checks(draft, lines * scale, encounter_id=FIGHT, round=1)

    with create_campaign(path) as workspace:
        perform(workspace, "Fill", fill)
    return path
