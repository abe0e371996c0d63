"""Emblems, colours and condition icons: who has which, and picking one."""

import json
from dataclasses import replace

from PySide6.QtGui import QImage

from tdgs_desktop.exchange.characters.character_file import character_json
from tdgs_desktop.exchange.importing.plan import plan_import
from tdgs_desktop.exchange.importing.proposal import Status
from tdgs_desktop.exchange.importing.sources import read_pasted
from tdgs_desktop.exchange.pack import STARTER, starter_records
from tdgs_desktop.printing.emblems import emblems
from tdgs_desktop.rules.model.entity import ClassLevel, Entity, Roster
from tdgs_desktop.rules.model.entries import CharacterClass, Condition, Race
from tdgs_desktop.rules.sheet.looks import COLOURS, Look, Pictured, colour_of, emblem_of, look_of
from tdgs_desktop.ui.widgets.emblem import emblem_picture
from tests.drivers import library
from tests.drivers.characters import open_sheet


def test_every_starter_record_has_an_emblem_that_no_other_of_its_kind_has(qapp):
    keys = [(type(each), each.emblem) for each in starter_records() if isinstance(each, Pictured)]
    assert len(set(keys)) == len(keys)
    assert {key for _, key in keys} <= set(emblems())
    drawn = set()
    for key in emblems():
        image = emblem_picture(Look("", key, "#000000"), 16).toImage()
        grey = bytes(image.convertToFormat(QImage.Format.Format_Grayscale8).constBits())
        assert 0.12 < sum(value > 127 for value in grey) / len(grey) < 0.55, key
        drawn.add(grey)
    assert len(drawn) == len(emblems())


def test_an_emblem_is_ones_own_or_else_the_patterns_the_highest_classes_or_the_races(table):
    thief, mage = (table.entry(CharacterClass, name).id for name in ("Thief", "Mage"))
    elf = Entity(id="elf", name="Wolf", race_id=table.entry(Race, "Elf").id)
    classed = replace(elf, classes=(ClassLevel(thief, 2), ClassLevel(mage, 5)))
    ogre = next(each for each in table.campaign.roster(Roster.BESTIARY) if each.name == "Ogre")
    cases = (
        replace(elf, race_id=None),
        elf,
        classed,
        replace(classed, emblem="bat"),
        replace(elf, pattern_id=ogre.id),
    )
    assert [emblem_of(table.campaign, each) for each in cases] == ["", "elf", "wizard_hat", "bat", "ogre"]


def test_each_player_character_has_a_colour_of_its_own_which_a_newcomer_does_not_change(table):
    table.put(Entity(id="chose", name="Chose", colour="green"))
    given = {"chose": COLOURS["green"]}
    for id in "zyxwvutsr":
        table.put(Entity(id=id, name=id))
        given[id] = colour_of(table.campaign, table.entity(id))
    assert given == {id: colour_of(table.campaign, table.entity(id)) for id in given}
    assert set(given.values()) == set(COLOURS.values())


def test_a_file_from_before_emblems_clashes_with_nothing_and_a_new_emblem_is_an_update(table):
    pack = json.loads(STARTER.read_text(encoding="utf-8"))
    for kind in ("races", "classes", "conditions", "creatures"):
        for each in pack[kind]:
            del each["emblem"]
    plan = plan_import(table.campaign, read_pasted(json.dumps(pack)))
    assert {each.status for each in plan.proposals} == {Status.SAME}
    table.put(replace(table.entry(Race, "Elf"), emblem=""))
    pack = {
        "format_version": 2,
        "races": [x | {"emblem": "oak"} for x in pack["races"] if x["name"] == "Elf"],
    }
    (proposal,) = plan_import(table.campaign, read_pasted(json.dumps(pack))).proposals
    assert (proposal.status, proposal.result.emblem) == (Status.CHANGED, "oak")


def test_emblems_and_colours_are_picked_undone_and_kept(app):
    for name in ("Zed", "Bo", "Al", "Mo"):
        app.add(name)
    open_sheet(app, "Bo")
    for choice in ("Olive", "Kraken"):
        app.click("Portrait")
        app.menu("Choose an emblem and colour")
        app.click(choice)
    assert look_of(app.campaign, app.entity("Bo")) == Look("Bo", "kraken", COLOURS["olive"])
    app.undo()
    assert (app.entity("Bo").emblem, app.entity("Bo").colour) == ("", "olive")
    library.open_entry(app, "Conditions", "Prone")
    app.click("Choose an emblem")
    app.click("Snail")
    looks = [look_of(app.campaign, each) for each in app.campaign.roster(Roster.CHARACTER)]
    app.reopen()
    assert [x.name for x in app.campaign.entries(Condition) if x.emblem == "snail"] == ["Prone", "Slowed"]
    assert looks == [look_of(app.campaign, each) for each in app.campaign.roster(Roster.CHARACTER)]


def test_a_character_file_carries_the_emblem_and_the_colour(table):
    empty = table.campaign
    table.add("Bo", emblem="bat", colour="olive")
    text = json.dumps(character_json(table.campaign, table.entity("Bo"), None))
    (bo,) = (each for each in plan_import(empty, read_pasted(text)).records if isinstance(each, Entity))
    assert look_of(empty, bo) == Look("Bo", "bat", COLOURS["olive"])
