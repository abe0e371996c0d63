"""Whatever the party has not found can change, and the players' view and its pixels do not."""

from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.rules.characters.conditions import add_condition
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.characters.possessions import add_item
from tdgs_desktop.rules.combat.setup.rulings import roll_freely
from tdgs_desktop.rules.commands import things
from tdgs_desktop.rules.commands.combatants import AddCombatants, SetGroup
from tdgs_desktop.rules.core.dice import die
from tdgs_desktop.rules.core.squares import between
from tdgs_desktop.rules.engine.draft import request
from tdgs_desktop.rules.engine.encounters import change_combatant, change_encounter
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.maps.drawing import add_walls, draw_room, lay_floor, paint
from tdgs_desktop.rules.maps.fog import reveal
from tdgs_desktop.rules.maps.lights import add_light, set_ambient
from tdgs_desktop.rules.maps.pins import pin_area
from tdgs_desktop.rules.model.battle_map import Floor, Light, LightSource, Terrain, WallKind
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.encounter import Wave
from tdgs_desktop.rules.model.entries import Condition, Item
from tdgs_desktop.rules.model.events import DamageTaken
from tdgs_desktop.ui.player_screen.controller import LOG_LINES, ScreenController
from tests.drivers import canvas, encounter
from tests.drivers.screen import choose, frame, mirrored, shown
from tests.scripted import Script

SEEN, UNSEEN = list(between((3, 3), (13, 8))), list(between((17, 2), (21, 12)))


class Secrets:
    """Each public method makes one change that the party cannot know of."""

    def __init__(self, draft, encounter_id, random):
        self._draft, self._id, self._random = draft, encounter_id, random
        self._map = draft.campaign.encounters[encounter_id].map_id

    def trap(self):
        things.AddTrap(self._id, self._draft.new_id(), tuple(self._random.sample(SEEN, 3))).run(self._draft)

    def secret_door(self):
        x, y = self._random.randrange(3, 14), self._random.randrange(3, 9)
        self._door(self._random.choice([((x, 3), (x + 1, 3)), ((3, y), (3, y + 1)), ((14, y + 1), (14, y))]))

    def chests(self):
        for squares, hidden in ((SEEN, True), (UNSEEN, False)):
            things.AddContainer(self._id, id := self._draft.new_id(), self._any(squares)).run(self._draft)
            things.SetThingState(self._id, id, "hidden", hidden).run(self._draft)

    def notes(self):
        things.AddRoom(self._id, id := self._draft.new_id(), *self._random.sample(SEEN, 2)).run(self._draft)
        things.EditThing(self._id, id, {"name": "Lair", "notes": "Trap"}).run(self._draft)
        pin_area(self._draft, self._id, "Trap here", [self._any(SEEN)])
        change_encounter(self._draft, self._id, notes="Ambush")

    def waiting_group(self):
        ids = self._added("goblin x2", UNSEEN, watched=False)
        SetGroup(self._id, ids, f"Group {ids[0]}", Wave(5, "")).run(self._draft)
        set_hp(self._draft, self._draft.campaign.combatants[ids[0]].entity_id, 1)

    def hidden_foes(self):
        self._added("goblin x2", SEEN, watched=True)

    def secret_rolls(self):
        for _ in range(LOG_LINES):
            roll_freely(self._draft, self._id, "d20", secret=True)

    def invisible_foe(self):
        (id,) = self._added("goblin", SEEN, watched=True)
        invisible = named(self._draft.campaign.entries(Condition), "Invisible")
        add_condition(self._draft, self._draft.campaign.combatants[id].entity_id, invisible.id)
        change_combatant(self._draft, id, hidden=False)

    def map_under_fog(self):
        add_walls(self._draft, self._map, [tuple(self._random.sample(UNSEEN, 2))], self._any(list(WallKind)))
        paint(self._draft, self._map, [self._any(UNSEEN)], terrain=Terrain.DIFFICULT, light=Light.DIM)
        add_light(self._draft, self._map, LightSource(centre((19, 4))))
        if self._draft.campaign.maps[self._map].floors:
            lay_floor(self._draft, self._map, [self._any(UNSEEN)], Floor.WATER)

    def _any(self, choices):
        return self._random.choice(choices)

    def _door(self, segment):
        add_walls(self._draft, self._map, [segment], WallKind.DOOR)
        wall = self._draft.campaign.maps[self._map].walls[-1]
        things.AddDoor(self._id, self._draft.new_id(), wall.id, "hidden").run(self._draft)

    def _added(self, text, squares, watched):
        before = len(self._draft.campaign.encounters[self._id].members)
        AddCombatants(self._id, text, watched, self._any(squares)).run(self._draft)
        return self._draft.campaign.encounters[self._id].members[before:]


def looks(screen):
    """The view and the pixels. Of the map, whose ground goes on under the fog, the walls and doors."""
    view = screen.view.map_scene.encounter_view
    walls = {(*sorted((x.start, x.end)), x.kind) for x in view.board.map.walls}
    return replace(view, board=None), walls, frame(screen)


@pytest.mark.styled
@pytest.mark.parametrize(
    ("floor", "start", "size", "dark"),
    [
        (Floor.STONE, "Begin", (1024, 600), False),
        (None, "Explore", (811, 503), False),
        (Floor.WOOD, "Explore", (900, 600), True),
    ],
)
def test_nothing_that_is_not_found_shows(app, arena, floor, start, size, dark):
    id, random = encounter.combatant(app, "Mira").encounter_id, Random(start)
    app.choose("Turn structure", "DiceMob")
    app.arrange(draw_room, canvas.board(app).map.id, (3, 3), (14, 9), floor)
    app.arrange(draw_room, canvas.board(app).map.id, (17, 2), (22, 13), floor)
    app.arrange(change_encounter, id, fog=True, party_sight=dark)
    if dark:
        app.arrange(set_ambient, canvas.board(app).map.id, Light.DARK)
        app.arrange(add_light, canvas.board(app).map.id, LightSource(centre((8, 6))))
    app.arrange(reveal, id, SEEN)
    app.click(start)
    canvas.choose(app, "Show this encounter", "Player screen")
    screen = ScreenController.of(app.session).window
    screen.resize(*size)
    app.settle()
    before = looks(screen)
    changes = [name for name in vars(Secrets) if not name.startswith("_")] + ["secret_door"] * 3
    for name in random.sample(changes, len(changes)):
        app.arrange(lambda draft, name=name: getattr(Secrets(draft, id, random), name)())
        assert looks(screen) == before, name
    door = app.campaign.encounters[id].doors[-1]
    app.session.perform(things.SetThingState(id, door.id, "hidden", False))
    assert looks(screen)[2] != before[2]


@pytest.mark.styled
def test_no_secret_changes_the_mirror_the_dice_prompt_or_the_replay(app, arena):
    """The same shot twice, the second time with secrets all round it."""
    mira, target = encounter.combatant(app, "Mira"), encounter.combatant(app, "Goblin 2")
    id, random = mira.encounter_id, Random(1)
    app.arrange(draw_room, canvas.board(app).map.id, (3, 3), (14, 9), None)
    app.arrange(change_encounter, id, fog=True)
    app.arrange(reveal, id, SEEN)
    app.arrange(add_item, mira.entity_id, named(app.campaign.entries(Item), "Firebomb").id, 1)
    app.click("Begin")
    encounter.type_all_dice(app)
    screen = shown(app)
    choose(app, "Send the whole map")

    def watch():
        seen = []
        canvas.hold(app, (5, 5), (10, 6))
        seen.append((mirrored(screen), frame(screen)))
        canvas.press(app, "Escape")
        canvas.let_go(app, (10, 6))
        for action, square in (
            ("Flame Burst", (11, 5)),
            ("Scattergun", (11, 5)),
            ("Firebomb", target.square),
        ):
            canvas.press(app, "Escape")
            app.click(action)
            canvas.hover(app, square)
            seen.append((mirrored(screen), frame(screen)))
        canvas.click_square(app, target.square)
        seen.append((mirrored(screen), frame(screen)))
        app.roll(*(19 if x.needs else x.expression.dice_only.lowest for x in app.session.due.values()))
        seen += [("", frame(screen, seconds)) for seconds in (1.2, 1.7, 2.2)]
        hurt = sum(isinstance(each, DamageTaken) for each in app.session.events)
        app.undo()
        return seen, hurt

    def hide(draft):
        secrets = Secrets(draft, id, random)
        for square in ((11, 5), (12, 6), (6, 6)):
            secrets._added("goblin", [square], watched=True)
        for name in ("trap", "secret_door", "map_under_fog", "invisible_foe"):
            getattr(secrets, name)()

    alone, hurt = watch()
    app.arrange(hide)
    among_secrets, more_hurt = watch()
    assert more_hurt > hurt and all(caption for caption, _ in alone[:5])
    assert [n for n, each in enumerate(alone) if each != among_secrets[n]] == []

    unseen = [x for x in canvas.panel(app).view.map_scene.tokens.values() if x.unseen]
    assert [x.status for x in unseen] == [("Invisible",)]
    roller = app.campaign.combatants[unseen[0].id].entity_id
    app.session.perform(
        Script("Roll", lambda draft: draft.dice.roll(request(draft.entity(roller), "", die(20))))
    )
    assert app.session.due and mirrored(screen) == ""
