"""What every form does: it folds rare fields, offers only what can work, and ignores no text."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.entries import Ability, Condition, Ending, Item
from tdgs_desktop.rules.model.requirements import IsUnderHp, Subject
from tdgs_desktop.ui.library.fields import requirements
from tests.drivers import library
from tests.drivers.library import add_part, asked, faults, new_ability, type_in


def entry(app, name, kind=Ability):
    return named(app.campaign.entries(kind), name)


def test_text_that_a_field_cannot_use_is_an_error_and_changes_nothing(app):
    cases = [
        (
            "Abilities",
            "Shooter",
            "Applies to",
            "Dragons",
            "No action is called “Dragons”. For a kind of target",
        ),
        ("Abilities", "Shooter", "Applies to", "dispel", "could be Dispel (Arcane) or Dispel (Divine)."),
        ("Abilities", "Shooter", "Tier", "12", "Tier must be a whole number from 1 to 10, not “12”."),
        ("Abilities", "Shooter", "Scaling, level 8", "1d4", "not “1d4”."),
        ("Abilities", "Fireball", "Radius", "2.5", "Radius must be a whole number from 0 to 100, not “2.5”."),
        ("Items", "Rope", "Weight (WU)", "5lb", "not “5lb”."),
        ("Races", "Elf", "Traits", "Fireball", "No trait is called “Fireball”."),
        ("Classes", "Mage", "Primary stats", "Wits", "No stat is called “Wits”."),
        ("Classes", "Mage", "Recommended minimums", "Wits", "No stat is called “Wits”."),
        ("Conditions", "Prone", "Also ends on", "Dawn", "No ending is called “Dawn”."),
        ("Creatures", "Wolf", "LUK", "11", "from -10 to 10, not “11”."),
        ("Creatures", "Wolf", "Race", "Canine", "No race is called “Canine”."),
    ]
    before = app.campaign
    for tab, name, field, text, message in cases:
        library.open_entry(app, tab, name)
        type_in(app, field, text)
        assert message in faults(app), field
        assert "One change is not saved yet." in app.text()
        app.click("Discard it")
        assert not faults(app)
    assert app.campaign is before


def test_unusable_text_is_mended_in_place_or_reported_on_leaving(app):
    library.open_entry(app, "Conditions", "Prone")
    type_in(app, "Also ends on", "Dawn")
    type_in(app, "Also ends on", "letting go")
    assert not faults(app)
    assert Ending.LETTING_GO in entry(app, "Prone", Condition).ends_on
    library.open_entry(app, "Abilities", "Shooter")
    app.fill("Tier", 12)
    app.fill("Tier", 1)
    assert not faults(app)
    type_in(app, "Applies to", "Dragons")
    app.pick("Library entries", "Sneak")
    assert app.refusal.startswith("A change to Shooter was not saved.\nNo action is called “Dragons”.")
    assert (faults(app), app.find("Applies to").currentText()) == ("", "")


def test_a_level_row_says_what_it_cannot_use(app):
    library.open_entry(app, "Classes", "Fighter")
    app.click("Add level")
    type_in(app, "Abilities", "Juggling", library.part(app, "Selected level"))
    assert faults(app) == "No ability is called “Juggling”."


def test_rare_fields_are_folded_unless_they_are_set(app):
    new_ability(app, "Attack", "Jab")
    rare = {"Hit bonus", "Cost in Classic", "User’s stat"}
    assert not rare & asked(app)
    app.click("More options")
    assert rare <= asked(app)
    assert library.editor(app).isAncestorOf(QApplication.focusWidget())
    app.fill("Hit bonus", 2)
    new_ability(app, "Attack", "Cross")
    assert not rare & asked(app)
    app.pick("Library entries", "Jab")
    assert rare & asked(app) == {"Hit bonus"}
    app.fill("Hit bonus", 0)
    assert "Hit bonus" in asked(app)


def test_an_area_is_chosen_or_typed(app):
    new_ability(app, "Area", "Blast")
    app.fill("Radius", 0)
    assert entry(app, "Blast").use.area == "Cir0"
    app.choose("Area shape", "Rectangle")
    app.fill("Width", 2)
    assert (app.find("Area").text(), "Radius" in asked(app)) == ("Rec2x3", False)
    app.fill("Area", "lin4Nw2h3")
    assert (app.find("Area shape").currentText(), app.find("Width").value()) == ("Line", 2)
    app.fill("Length", 5)
    assert entry(app, "Blast").use.area == "Lin5Nw2h3"
    app.choose("Area shape", "None")
    assert (entry(app, "Blast").use.area, "Length" in asked(app)) == ("", False)
    app.undo()
    assert app.find("Length").value() == 5


def test_tags_keep_one_spelling_and_are_searched(app):
    library.open_entry(app, "Creatures", "Wolf")
    type_in(app, "Tags", "Moon-touched, pack hunter")
    assert app.entity("Wolf").tags[-2:] == ("Moon-touched", "pack hunter")
    library.open_entry(app, "Items", "Rope")
    assert app.find("Tags").near("touch") == [("Moon-touched", "Moon-touched")]
    type_in(app, "Tags", "MOON-TOUCHED")
    type_in(app, "Tags", "moon")
    assert entry(app, "Rope", Item).tags == ("Moon-touched", "moon")
    app.fill("Search items", "moon-t", enter=False)
    assert [cells[0] for cells in app.rows("Library entries")] == ["Rope"]
    new_ability(app, "Attack", "Silver")
    type_in(app, "Tag", "moontouched", add_part(app, "Only when", requirements.KINDS[0].title))
    assert "Nothing has this tag yet." in app.text()
    type_in(app, "Tag", "moon-touched")
    assert "Nothing has this tag yet." not in app.text()


def test_a_new_base_action_is_offered_beside_the_rules_own(app):
    new_ability(app, "Base action", "Disarm")
    library.open_entry(app, "Abilities", "Shooter")
    type_in(app, "Applies to", "Disarm")
    bonus = entry(app, "Shooter").effects[0]
    assert (bonus.actions, bonus.own_actions) == ((BaseAction.RANGED,), (entry(app, "Disarm").id,))
    app.click("Remove Ranged Attack")
    assert "Disarm" in library.card_text(app)
    app.pick("Library entries", "Disarm")
    app.click("A base action: anyone can use it, and bonuses can name it")
    assert faults(app) == "It must stay a base action: it is named as one by Shooter."


def test_every_requirement_can_be_added_and_removed(app):
    new_ability(app, "Attack", "Jab")
    needs = {"Tag": "shield", "Condition": "Prone", "Question for the GM": "it rains"}
    for kind in requirements.KINDS:
        line = add_part(app, "Only when", kind.title)
        for name in needs.keys() & asked(app, line):
            type_in(app, name, needs[name], line)
        assert [type(x) for x in entry(app, "Jab").use.outcomes[0].only_when] == [kind.kind]
        app.click("Remove the test")


def test_only_what_can_work_in_a_place_is_offered(app):
    new_ability(app, "Defence", "Ward")
    zone = add_part(app, "Add outcome", "Leave a zone")
    barred = {"Guard", "Teleport the user", "Summon creatures", "Leave a zone"}
    assert barred <= set(library.offered(app, "Add outcome"))
    assert not barred & set(library.offered(app, "Add outcome on entering", zone))
    healing = add_part(app, "Add effect inside", "Regeneration", zone)
    assert "The GM says so" not in library.offered(app, "Only when", healing)
    assert add_part(app, "Only when", "Is under a share of HP", healing)
    assert app.find("Who").findText("the target") < 0
    assert entry(app, "Ward").use.outcomes[1].effects[0].only_when == (IsUnderHp(about=Subject.USER),)


@pytest.mark.parametrize("leave", ["Done", "reopen"])
def test_a_buffs_condition_is_made_and_named_in_place(app, leave):
    new_ability(app, "Buff", "Hearten")
    app.click("New condition…")
    (dialog,) = app.visible(QDialog)
    app.fill("Name", "Heartened", dialog, enter=False)
    app.click("Done", dialog) if leave == "Done" else app.reopen()
    assert not app.visible(QDialog)
    library.open_entry(app, "Abilities", "Hearten")
    made = entry(app, "Heartened", Condition)
    assert (entry(app, "Hearten").use.outcomes[0].condition_id, made.buff) == (made.id, True)
    assert app.find("Condition").currentText() == "Heartened"
