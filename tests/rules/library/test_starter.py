from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.model.entity import ClassLevel, Roster
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, ConditionRole, Origin, Race
from tdgs_desktop.rules.sheet.actions import actions_of
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_statuses, prerequisite_text
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.problem import parts_of


def test_all_of_it_is_valid_and_says_whose_figures_it_has(table):
    for entry in table.campaign.library.values():
        assert not problems(table.campaign, entry), entry.name
        assert entry.description
        assert entry.origin is not Origin.CAMPAIGN


def test_every_ability_does_something(table):
    for ability in table.campaign.entries(Ability):
        assert ability.effects or ability.use.outcomes or ability.effect_text, ability.name


def test_what_is_only_words_is_left_to_the_gm(table):
    prose = [each.effect_text for each in table.campaign.entries(Ability) if each.effect_text]
    prose += [each.description for each in table.campaign.entries(Condition) if not each.effects]
    assert prose and [each for each in prose if "GM’s to judge" not in each] == []


def test_every_tag_that_is_asked_for_is_on_something(table):
    records = list(table.campaign.records())
    asked = {part.tag for each in records for _, part in parts_of(each) if hasattr(part, "tag")}
    given = {
        tag.casefold() for each in records for tag in getattr(each, "all_tags", getattr(each, "tags", ()))
    }
    assert {"undead", "shield"} <= asked <= given


def test_no_creature_has_one_kind_of_attack_twice(table):
    for creature in table.campaign.roster(Roster.BESTIARY):
        sheet = table.sheet(creature.id)
        kinds = [
            (x.use.area, x.parts[0].damage_type) for x in actions_of(sheet).values() if x.held and x.parts
        ]
        assert len(kinds) == len(set(kinds)), creature.name
        assert all(len(each.grants) == 1 for each in sheet.held.values()), creature.name


def test_creatures_come_in_every_size_armed_and_lawful(table):
    creatures = table.campaign.roster(Roster.BESTIARY)
    assert {table.sheet(each.id).size for each in creatures} == set(Size)
    for creature in creatures:
        sheet = table.sheet(creature.id)
        assert not problems(table.campaign, creature)
        assert not sheet.encumbered
        assert any(action.parts and (action.item or action.held) for action in actions_of(sheet).values()), (
            creature.name
        )
        for learned in creature.learned:
            assert all(
                x.met
                for x in prerequisite_statuses(
                    table.campaign, creature, sheet.held[learned.ability_id].ability
                )
            )


def test_classes_reach_the_rulebooks_totals_at_level_100(table):
    totals = {
        "Fighter": {"STR": 5, "CON": 4}, "Thief": {"DEX": 5, "REF": 4}, "Mage": {"INT": 5, "WIS": 4},
        "Cleric": {"WIS": 5, "CHA": 4}, "Ranger": {"DEX": 5, "WIS": 4}, "Peasant": {"CON": 4, "WIS": 3},
    }  # fmt: skip
    for each in table.campaign.entries(CharacterClass):
        sheet = table.sheet(table.add(each.name, classes=(ClassLevel(each.id, 100),)))
        gains = {stat: sheet.base(stat).total - 10 for stat in Stat if stat is not Stat.LUK}
        assert {stat: gain for stat, gain in gains.items() if gain} == totals.pop(each.name)
    assert not totals


def test_races_and_conditions_are_all_there(table):
    races = table.campaign.entries(Race)
    assert [each.name for each in races] == ["Dragon", "Dwarf", "Elf", "Goblin", "Human", "Orc", "Werewolf"]
    assert sum(sum(races[0].ranges[stat]) // 2 for stat in Stat) == 222
    conditions = table.campaign.entries(Condition)
    assert sum(each.origin is Origin.RULEBOOK for each in conditions) == 25
    assert {each.role for each in conditions} == {None, *ConditionRole}


def test_the_rulebooks_examples_keep_their_prerequisites(table):
    def needs(name):
        ability = table.entry(Ability, name)
        return [prerequisite_text(table.campaign, ability, each) for each in ability.prerequisites]

    assert needs("Sniper") == ["Shooter at level 4", "DEX 15"]
    assert needs("Resurrection")[:2] == ["WIS 25", "Healing Touch (any tier)"]
    assert needs("Dragon Slayer") == [
        "Devastating Blow at level 4",
        "Dragon Lore at level 2",
        "Has slain a dragon",
    ]
