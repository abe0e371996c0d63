from tdgs_desktop.rules.model.entries import Ability, SkillRequired, TierRequired
from tdgs_desktop.rules.sheet.learning_path import Access, access, steps_to_learn


def route(table, who, name):
    return steps_to_learn(table.campaign, table.entity(who), table.entry(Ability, name))


def test_known_learnable_and_locked(table):
    bo = table.entity(table.add("Bo", {"Shooter": 4}, DEX=15))
    found = [
        access(table.campaign, bo, table.entry(Ability, x)) for x in ("Shooter", "Sniper", "Master Sniper")
    ]
    assert found == list(Access)
    assert route(table, "Bo", "Shooter") == []


def test_what_is_missing_comes_in_an_order_that_works(table):
    table.add("Bo", {"Power Strike": 2}, STR=14)
    assert route(table, "Bo", "Dragon Slayer") == [
        "Raise Power Strike from level 2 to 4",
        "Raise STR from 14 to 16",
        "Learn Devastating Blow",
        "Raise Devastating Blow from level 1 to 4",
        "Learn Dragon Lore",
        "Raise Dragon Lore from level 1 to 2",
        "The GM confirms: Has slain a dragon",
        "Learn Dragon Slayer",
    ]


def test_a_tier_or_any_spell_of_a_line_is_met_by_the_nearest(table):
    table.add("Bo", {"Heal": 1}, DEX=12, WIS=13)
    assert route(table, "Bo", "Lockpicking") == ["Learn Pickpocket", "Learn Lockpicking"]
    assert route(table, "Bo", "Cleanse") == ["Learn Cleanse"]
    table.put(Ability(id="x", name="Orphan", tier=2, line="Lost", prerequisites=(TierRequired(1),)))
    assert route(table, "Bo", "Orphan")[0] == "Tier 1 in the Lost line: the library has none"


def test_a_very_long_chain(table):
    table.put(
        *(
            Ability(id=str(n), name=f"Step {n}", prerequisites=(SkillRequired(str(n - 1)),) * bool(n))
            for n in range(1500)
        )
    )
    assert route(table, table.add("Bo"), "Step 1499") == [f"Learn Step {n}" for n in range(1500)]
