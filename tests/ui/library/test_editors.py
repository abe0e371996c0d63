from dataclasses import fields

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import members
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Duration, Lasts, Pool, Structure
from tdgs_desktop.rules.model import effects as fx
from tdgs_desktop.rules.model import entries as en
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import named
from tdgs_desktop.rules.model.effects import CreationPoints
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item, Race
from tdgs_desktop.rules.model.parts import Effect, Outcome
from tdgs_desktop.rules.model.requirements import ActionHasTag, GmSays, Requirement
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.validation.placement import UNDIRECTED
from tdgs_desktop.ui.common.area_sketch import AreaSketch
from tdgs_desktop.ui.library.fields import effects, holders, records, requirements, uses
from tdgs_desktop.ui.library.form.form import fields_of
from tests.drivers import library
from tests.drivers.library import asked, faults


def entry(app, kind, name):
    return named(app.campaign.entries(kind), name)


def test_every_field_of_every_kind_has_a_control():
    kinds = (*holders.EFFECT_KINDS, *holders.OUTCOME_KINDS, *requirements.KINDS, *records.PREREQUISITE_KINDS)
    forms = {x.kind: x.lines for x in kinds} | records.LINES | {Use: uses.LINES}
    meaningless = dict.fromkeys(UNDIRECTED, "on_self") | {ActionHasTag: "about", GmSays: "about"}
    meaningless[CreationPoints] = "only_when"
    for kind in (*members(Effect | Outcome | Requirement | en.Prerequisite), *en.ENTRY_TYPES, Use):
        wanted = {each.name for each in fields(kind)} - {"id", "kind", "origin", meaningless.get(kind)}
        assert {name for x in fields_of(forms[kind]) for name in (x.name, *x.also)} == wanted, kind


def test_a_spell_is_written_checked_as_it_is_typed_and_kept(app):
    library.shelf(app, "Abilities")
    library.from_menu(app, "New ability", "Spell")
    QTest.keyClicks(QApplication.focusWidget(), "<b>Hail</b> & Sleet")
    app.choose("Magic", "Divine")
    app.fill("Area", "Cir10000", enter=False)
    assert faults(app) == "At character 4: the radius must be 0 to 100."
    app.fill("Area", "Con3", enter=False)
    assert len(app.visible(AreaSketch)[0].squares) == 9
    damage = library.add_part(app, "Add outcome", "Damage")
    app.fill(app.visible(QLineEdit, damage)[0], "1000000d6")
    assert faults(app, damage) == "At character 1: an expression rolls 1 to 100 dice."

    # One slip holds up nothing else.
    library.type_in(app, "Damage type", "Cold", damage)
    assert entry(app, Ability, "<b>Hail</b> & Sleet").use.outcomes == (out.Damage("1d6", "Cold"),)
    assert "not saved" in app.text()
    app.fill(app.visible(QLineEdit, damage)[0], "2d4+1")
    slow = library.add_part(app, "Add outcome", "Give a condition")
    assert faults(app, slow) == "Choose which condition is meant."
    library.type_in(app, "Condition", "slowe", slow)
    app.choose("Lasts", "Rounds", slow)
    app.fill("Rounds", 2, slow)
    app.click("More options")
    app.choose("Cost in Classic", "Classic: Bonus Action")
    assert not faults(app)
    assert (
        "Deals WIS + 2d4+1 Cold damage.\nThe target gains the Slowed condition for 2 rounds."
        in library.card_text(app)
    )
    assert "<b>Hail</b> & Sleet" in app.text()

    app.fill("Description", "Still being typed", enter=False)
    app.reopen()
    spell = entry(app, Ability, "<b>Hail</b> & Sleet")
    assert spell.description == "Still being typed"
    assert (spell.use.area, spell.use.costs) == ("Con3", {Structure.CLASSIC: Pool.BONUS})
    assert spell.use.outcomes[1] == out.Inflict(entry(app, Condition, "Slowed").id, Duration(Lasts.ROUNDS, 2))


def test_only_the_fields_that_apply_are_shown_and_a_change_of_type_is_lawful(app):
    library.open_entry(app, "Abilities", "Persuasion")
    assert {"Tier", "Line", "Scaling"} <= asked(app)
    assert not {"Magic", "Source", "Range", "Removed when"} & asked(app)
    app.choose("Type", "Trait")
    app.click("Tags and more")
    assert {"Source", "Removed when"} <= asked(app)
    assert not {"Tier", "Line", "Scaling"} & asked(app)
    trait = entry(app, Ability, "Persuasion")
    assert (trait.tier, trait.effects[0].value, trait.effects[0].by_level) == (None, 4, ())
    app.choose("Type", "Spell")
    timing = app.find("Timing")
    assert [timing.itemText(n) for n in range(timing.count())] == ["Action", "Instant", "Interrupt"]
    assert "Guard" not in library.offered(app, "Add outcome")
    app.choose("Timing", "Interrupt")
    assert "Triggered by" in asked(app)
    assert "Guard" in library.offered(app, "Add outcome")
    for _ in range(3):
        app.undo()
    assert app.find("Type").currentText() == "Skill"

    app.pick("Library entries", "Shooter")
    app.choose("Type", "Spell")
    assert app.refusal == "It must stay a skill: it is needed as one by Sniper."
    assert app.find("Type").currentText() == "Skill"


def test_an_edit_reaches_the_sheets_and_a_loop_is_refused(app):
    app.add("Bo", {"Shooter": 8})
    library.open_entry(app, "Abilities", "Shooter")
    app.fill("Scaling, level 8", 5)
    assert faults(app) == "One skill gives at most +4, not +5."
    app.fill("Scaling, level 8", 3)
    assert app.find("Scaling").currentText() == "Custom"
    app.choose("Scaling", "Custom")
    assert sheet_of(app.campaign, app.entity("Bo")).for_action(BaseAction.RANGED).total == 13
    assert entry(app, Ability, "Shooter").origin is en.Origin.CAMPAIGN
    app.click("Remove Ranged Attack")
    assert sheet_of(app.campaign, app.entity("Bo")).apparent(Stat.DEX).total == 13

    needed = library.add_part(app, "Add prerequisite", "A skill")
    library.type_in(app, "Skill", "Master Sniper", needed)
    assert faults(app, needed) == "That makes a loop: Shooter needs Master Sniper needs Sniper needs Shooter."
    assert not entry(app, Ability, "Shooter").prerequisites
    app.click("Discard it")
    assert "A skill" not in asked(app)


def test_every_effect_can_be_added_moved_and_removed(app):
    library.shelf(app, "Conditions")
    app.click("New condition")
    for kind in effects.KINDS:
        part = library.add_part(app, "Add effect", kind.title)
        if faults(app):
            name, text = (
                ("Condition", "Prone") if kind.kind is fx.ConditionImmunity else ("Ability", "Flight")
            )
            library.type_in(app, name, text, part)
        assert isinstance(entry(app, Condition, "New condition").effects[-1], kind.kind)
        if kind is not effects.KINDS[0] and kind is not effects.KINDS[-1]:
            app.click(f"Remove {kind.title.lower()}")
    app.click("Move up")
    assert [type(x) for x in entry(app, Condition, "New condition").effects] == [
        fx.GrantAbility,
        fx.StatBonus,
    ]


def test_an_item_a_race_and_a_class(app):
    library.shelf(app, "Items")
    app.click("New item")
    library.type_in(app, "Equipment slots", "Tentacle")
    app.fill("Tentacle", 2)
    app.fill("Weight (WU)", "2.5")
    app.click("Can be used")
    app.choose("Counts as", "Ranged Attack")
    app.fill("Area", "Cir1")
    app.click("More options")
    app.click("A miss scatters")
    app.fill("Fuse (rounds)", 2)
    app.fill("Roll after a miss (squares)", "1d6")
    item = entry(app, Item, "New item")
    assert (item.slots, item.weight, item.use.fuse, item.use.roll_distance) == (
        {"Tentacle": 2},
        2.5,
        2,
        "1d6",
    )
    app.click("A miss scatters")
    assert (entry(app, Item, "New item").use.fuse, "Roll after a miss (squares)" in asked(app)) == (0, False)

    library.shelf(app, "Races")
    app.click("New race")
    app.window.activateWindow()  # With no screen, a list that closes does not hand the keyboard back.
    app.settle()
    app.fill("Traits", "phib", enter=False)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    app.settle()
    assert app.find("Traits").currentText() == ""
    app.fill("Lowest STR", 16)
    assert "lower number first" in faults(app)
    app.fill("Highest STR", 20)
    app.click("Remove Finger")
    race = entry(app, Race, "New race")
    assert (race.ranges[Stat.STR], race.traits) == ((16, 20), (entry(app, Ability, "Amphibious").id,))
    assert "Finger" not in race.slots

    library.shelf(app, "Classes")
    app.click("New class")
    app.click("Add level")
    app.edit_cell("Level table", "10", "Abilities", "berserk")
    app.edit_cell("Level table", "10", "Stat bonuses", "STR")
    app.edit_cell("Level table", "10", "Unlocks tier", "2")
    gain = en.LevelGain(10, (entry(app, Ability, "Berserk").id,), {Stat.STR: 1}, 2)
    assert entry(app, CharacterClass, "New class").table == (en.LevelGain(), gain)


@pytest.mark.styled
def test_a_creature_is_saved_whole_and_armed(app, tmp_path):
    library.shelf(app, "Creatures")
    app.click("New creature")
    app.fill("Name", "goblin")
    assert faults(app) == "Another creature is already called goblin."
    app.fill("Name", "Bog Hag")
    app.fill("CON", 14)
    library.type_in(app, "Add ability", "Fireball")
    library.type_in(app, "Add item", "Spear")
    app.window.grab(QRect(0, 0, 40, 40)).save(str(tmp_path / "hag.png"))
    app.next_file(tmp_path / "hag.png")
    app.click("Choose a picture")
    hag = app.entity("Bog Hag")
    assert app.session.workspace.picture(hag.portrait_id)
    assert (hag.hp, hag.possessions[0].equipped) == (70, True)
    assert not any(
        each.blocks for each in prerequisite_statuses(app.campaign, hag, entry(app, Ability, "Fireball"))
    )
    assert "Spear: Reach. 13 Piercing damage." in library.card_text(app)
    assert ["Bog Hag", "Medium", "70", "10"] in app.rows("Library entries")


@pytest.mark.parametrize(("title", "name"), [("Abilities", "Sniper"), ("Creatures", "Bandit")])
def test_looking_and_tabbing_through_changes_nothing(app, title, name):
    library.open_entry(app, title, name)
    before, met = app.campaign, []
    app.find("Name").setFocus()
    for _ in range(16):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        met.append(QApplication.focusWidget())
    assert app.campaign is before
    assert all(each.accessibleName() and library.editor(app).isAncestorOf(each) for each in met)
    assert len(set(met)) == len(met)


def test_typing_joins_one_undo_step_only_in_one_field_of_one_entry(app):
    def describe(text):
        app.fill("Description", text, enter=False)
        app.session.saving.emit()  # As a pause in typing does.

    def descriptions():
        return [entry(app, Item, name).description for name in ("Rope", "Torch")]

    library.open_entry(app, "Items", "Rope")
    rope, torch = descriptions()
    describe("Long")
    describe("Longer")
    app.pick("Library entries", "Torch")
    describe("Bright")
    app.undo()
    assert descriptions() == ["Longer", torch]
    app.undo()
    assert descriptions() == [rope, torch]


def test_a_level_table_is_edited_in_its_cells(app):
    def table():
        return entry(app, CharacterClass, "Fighter").table

    library.open_entry(app, "Classes", "Fighter")
    before = table()
    app.edit_cell("Level table", "10", "Level", 20)
    assert (app.refusal, table()) == ("Level 20 has a row already.", before)
    app.edit_cell("Level table", "10", "Level", 15)
    app.edit_cell("Level table", "15", "Unlocks tier", "None")
    app.edit_cell("Level table", "15", "Abilities", "Power Strike +1")
    assert app.rows("Level table")[1] == ["15", "Power Strike +1", "+1 STR", ""]
    app.click("Add level")
    assert [gain.level for gain in table()] == [1, 15, 20, 40, 60, 80, 100, 2]
    app.click("Remove row")
    assert len(table()) == len(before)
    for _ in range(5):
        app.undo()
    assert table() == before


def test_what_a_level_gives_is_typed_completed_and_put_right_in_its_cell(app):
    app.arrange(lambda draft: draft.put(Ability(id="hup", name="Ready, Steady")))
    library.open_entry(app, "Classes", "Fighter")
    table, before = app.find("Level table", QAbstractItemView), app.campaign
    app.edit_cell("Level table", "10", "Abilities", "ready, steady, Smyte")
    field = app.find("Abilities", QLineEdit, table)
    assert app.refusal == "No ability is called “Smyte”. Is it Smite?"
    assert (field.text(), app.campaign) == ("ready, steady, Smyte", before)
    app.fill(field, "ready, steady, undea", enter=False)
    popup = field.completer().popup()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(popup, key)
    app.settle()
    app.edit_cell("Level table", "10", "Stat bonuses", "+2 STR, +1 Style")
    assert app.refusal == "“+1 Style” is not a stat bonus such as +1 STR."
    app.fill(app.find("Stat bonuses", QLineEdit, table), "+2 str, Wisdom -1")
    app.reopen()
    library.open_entry(app, "Classes", "Fighter")
    assert app.rows("Level table")[1][:3] == ["10", "Ready, Steady +1, Turn Undead +1", "+2 STR, −1 WIS"]
    app.edit_cell("Level table", "10", "Abilities", "")
    assert entry(app, CharacterClass, "Fighter").table[1].abilities == ()


def test_a_creatures_tables_keep_an_invalid_name_and_save_to_the_creature_shown(app):
    library.open_entry(app, "Creatures", "Bandit")
    goblin = app.entity("Goblin")
    app.fill("Name", "Goblin")
    app.tick_cell("Gear", "Sling", "Equipped")
    library.type_in(app, "Add ability", "Shooter")
    app.edit_cell("Abilities", "Shooter", "Level", 3)
    library.type_in(app, "Add class", "no such class")
    assert app.refusal == "No class is called “no such class”."
    assert app.find("Name").text() == "Goblin"
    app.edit_cell("Gear", "Dagger", "Quantity", 4, enter=False)
    app.session.show_requested.emit(goblin.id)
    bandit = app.entity("Bandit")
    assert [(x.quantity, x.equipped) for x in bandit.possessions[:2]] == [(4, True), (1, False)]
    assert (bandit.learned[0].level, app.entity("Goblin")) == (3, goblin)


def test_a_name_left_in_a_picker_is_saved_to_its_own_entry(app):
    library.open_entry(app, "Creatures", "Bandit")
    app.fill("Race", "Elf", enter=False)
    app.session.show_requested.emit(app.entity("Goblin").id)
    app.find("Name").setFocus()
    elf = entry(app, Race, "Elf").id
    assert [app.entity(name).race_id == elf for name in ("Bandit", "Goblin")] == [True, False]


@pytest.mark.parametrize("typed", ["spea", "Spear"])
@pytest.mark.parametrize("keys", [(Qt.Key.Key_Down, Qt.Key.Key_Return), (Qt.Key.Key_Return,)])
def test_an_item_chosen_from_the_completions_is_added_once(app, typed, keys):
    library.open_entry(app, "Creatures", "Troll")
    app.window.activateWindow()
    app.settle()
    app.fill("Add item", typed, enter=False)
    for key in keys:
        QTest.keyClick(QApplication.activePopupWidget(), key)
    app.settle()
    app.find("Name").setFocus()
    assert [cells[0] for cells in app.rows("Gear")] == ["Spear"]


@pytest.mark.styled
def test_a_table_grows_to_show_every_row_that_is_added(app):
    library.open_entry(app, "Classes", "Fighter")
    for _ in range(2):
        app.click("Add level")
    table = app.find("Level table", QAbstractItemView)
    for _ in range(8):  # A new height goes up through one layout at each turn of the event loop.
        app.settle()
    first, last = (table.visualRect(table.model().index(row, 0)) for row in (0, 8))
    assert first.top() == 0 and last.bottom() < table.viewport().height()
