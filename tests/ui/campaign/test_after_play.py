from datetime import datetime

from PySide6.QtWidgets import QPushButton

from tdgs_desktop.rules.characters.experience import award_xp
from tdgs_desktop.rules.characters.health import set_hp
from tdgs_desktop.rules.commands.combat import Advance
from tdgs_desktop.rules.commands.encounters import DeleteEncounter, DuplicateEncounter, TakeBack
from tdgs_desktop.rules.commands.party import RollPartyCheck
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.model.events import DamageTaken
from tdgs_desktop.rules.party.activities import Challenge
from tests.drivers import campaign, encounter

DRAFT = "Write up the evening"


def set_clock(app, day, hour):
    app.session.workspace.clock = datetime(2020, 3, day, hour).timestamp


def hurt(app, name, amount):
    app.pick("Turn order", name)
    app.fill("Amount", amount)


def test_the_last_evening_is_drafted_and_dated_on_its_tile(app):
    app.add("Mira", REF=20)
    app.add("Bran", REF=15)
    campaign.open_tab(app, "Overview")
    assert DRAFT not in [each.text() for each in app.visible(QPushButton)]
    campaign.open_tab(app, "Journal")
    app.click(DRAFT)
    assert ("nothing to write up" in app.refusal, app.campaign.notes) == (True, {})

    set_clock(app, 1, 20)
    encounter.new_encounter(app, "party", "wolf", on_grid=False)
    app.click("Begin")
    hurt(app, "Wolf", 500)
    app.arrange(award_xp, "Mira", 99, "Last week")

    set_clock(app, 8, 23)
    encounter.new_encounter(app, "party", "goblin x2", "ogre", on_grid=False)
    app.fill("Encounter name", "The Ford")
    ford, workspace = encounter.combatant(app, "Ogre").encounter_id, app.session.workspace
    app.click("Begin")
    for name in ("Goblin 1", "Goblin 2", "Ogre"):
        hurt(app, name, 500)
    harm = [each for each in workspace.log(ford) if isinstance(each.event, DamageTaken)]
    workspace.perform(TakeBack(harm[-1]))
    set_clock(app, 9, 1)
    app.arrange(set_hp, "Bran", 1)
    encounter.type_all_dice(app)
    app.session.perform(RollPartyCheck(("Mira",), Challenge(Stat.STR, 10, 0, "The gate"), False))
    app.roll(19)
    encounter.type_all_dice(app)
    app.click("End scene")
    app.click("All to the stash")
    app.click("End the scene")

    set_clock(app, 9, 15)  # The day after: a bonus counts, and a rehearsal does not.
    app.arrange(award_xp, "Mira", 5, "Bravery")
    for command in (DuplicateEncounter(ford, "r", rehearsal=True), Advance("r"), DeleteEncounter("r")):
        workspace.perform(command)
    app.reopen()
    campaign.open_tab(app, "Overview")
    tiles = [cells[0] for cells in app.rows("Encounters of the campaign")]
    assert "The Ford, Exploring · played 9 Mar 2020, 2 of 3 down · Goblin ×2, Ogre" in tiles
    app.click(DRAFT)
    (note,) = app.campaign.notes.values()
    assert note.date == "2020-03-08"
    assert [line for line in note.text.splitlines() if line][:10] == [
        "## Fought",
        "- [[The Ford]]: Goblin ×2 and Ogre, in 1 round",
        "## Fell",
        "- [[Bran]] was knocked out.",
        "- Foes: Goblin ×2",
        "## Best roll",
        "- [[Mira]] rolled 19 for The gate.",
        "## XP",
        f"- [[Bran]]: +{app.entity('Bran').xp}",
        f"- [[Mira]]: +{app.entity('Mira').xp - 99}",
    ]
    assert "Rusty Dagger ×2" in note.text.partition("## Loot")[2]
    assert "The Ford: Goblin" in app.find("Note as it reads").toPlainText()
    app.undo()
    assert not app.campaign.notes


def test_it_reopens_on_the_encounter_last_used(app):
    encounter.new_encounter(app, "goblin", on_grid=False)
    app.click("Begin")
    encounter.new_encounter(app, "ogre", on_grid=False)
    app.reopen()
    assert encounter.order(app) == ["Ogre"]


def test_one_who_joins_is_no_longer_absent(app):
    app.add("Bran", absent=True)
    encounter.new_encounter(app, "Bran", on_grid=False)
    assert not app.entity("Bran").absent
    app.undo()
    assert app.entity("Bran").absent
