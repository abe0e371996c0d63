from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.rules.commands.library import DeleteEntries, RollOnTable
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.library.editing import save_entry
from tdgs_desktop.rules.library.table_text import table_text, with_text
from tdgs_desktop.rules.model.entries import Item, RollTable
from tdgs_desktop.rules.validation import problems
from tdgs_desktop.rules.validation.roll_tables import dice_of, span_text, spans_of
from tdgs_desktop.rules.views.checking import campaign_problems
from tdgs_desktop.rules.views.wording import card_of
from tdgs_desktop.rules.views.wording.roll_tables import result_text, row_lines
from tests.table import Tabletop


def typed(table, text, name="Road"):
    return with_text(table.campaign, table.campaign.library.get(name) or RollTable(id=name, name=name), text)


def save(table, text, name="Road"):
    table.do(save_entry, typed(table, text, name))


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("1-3 Rain\n4 - 5 Fog\n6 Sun", "1d6", "1–3 Rain|4–5 Fog|6 Sun"),
        ("01–15 Rain\r\n16—95: Fog\n\n96–00. Sun", "1d100", "1–15 Rain|16–95 Fog|96–100 Sun"),
        ("d%\tWeather\n01 to 99\tRain\n00\tSun\n", "1d100", "1–99 Rain|100 Sun"),
        ("Rain\nFog\nSun", "1d3", "1 Rain|2 Fog|3 Sun"),
        ("Weather\n• Rain\n• Fog", "1d2", "1 Rain|2 Fog"),
        ("d4\nRain\nFog", "1d4", "1 Rain|2 Fog"),
        ("1. Rain\n2) Fog\n3 - Sun", "1d3", "1 Rain|2 Fog|3 Sun"),
        ("1 Rain\n2 3 wolves\n3 Sun", "1d3", "1 Rain|2 3 wolves|3 Sun"),
        ("3 wolves\n2 goblins\n50 coin", "1d3", "1 3 wolves|2 2 goblins|3 50 coin"),
        ("2d6 coin\n1d4 wolves", "1d2", "1 2d6 coin|2 1d4 wolves"),
        ("1d4\twolves\n2d6\tcoin", "1d2", "1 1d4 wolves|2 2d6 coin"),
        ("1-2 1d4 wolves\n3-4 2d6 coin", "1d4", "1–2 1d4 wolves|3–4 2d6 coin"),
        ("2-6 Rain\n7 Fog\n8-12 Sun", "2d6", "2–6 Rain|7 Fog|8–12 Sun"),
        ("Weather (d20)\n1-18 Rain\n19+ Sun", "1d20", "1–18 Rain|19–20 Sun"),
        ("| d6 | Result |\n|---|:--|\n| 1-5 | Rain |\n| 6 | Sun |", "1d6", "1–5 Rain|6 Sun"),
        ("From\tTo\tWhat\n1\t5\tRain\n6\t6\tWolf\t1d4\t\n", "1d6", "1–5 Rain|6 Wolf ×1d4"),
        ("1-5,Rain\n6,Sun", "1d6", "1–5 Rain|6 Sun"),
        ("1-3 Rain that goes\non and on\n4 Fog\nSun", "1d5", "1–3 Rain that goes on and on|4 Fog|5 Sun"),
        ('1\t"Rain and\nWind"\t\r\n2\t"The ""Sun"""\r\n', "1d2", '1 Rain and Wind|2 The "Sun"'),
        ('1,"Rain, then fog"\n2,Sun', "1d2", "1 Rain, then fog|2 Sun"),
        ('1\t"Halt, you"\n2\t"Go"', "1d2", '1 "Halt, you"|2 "Go"'),
        ("d4\nWeather\n1\nRain\n2-3\nFog and\nWind\n4\n5 coin", "1d4", "1 Rain|2–3 Fog and Wind|4 5 coin"),
        ("d6 Sky d6 Sky\n1 2 wolves 4-5 3 rats\n2-3 Fog 6 Sun", "1d6", "1 2 wolves|2–3 Fog|4–5 3 rats|6 Sun"),
        ("#\tSky\t#\tSky\n1\tRain\t3\tSun\n2\tFog", "1d3", "1 Rain|2 Fog|3 Sun"),
        ("0-4 Rain\n5-9 Sun", "1d10−1", "0–4 Rain|5–9 Sun"),
    ],
)
def test_tables_are_read_as_they_are_written(table, text, dice, rows):
    read = typed(table, text)
    found = (f"{span_text(*span)} {row.text}" for span, row in zip(spans_of(read), read.rows, strict=True))
    assert (str(dice_of(read)), "|".join(found), problems(table.campaign, read)) == (dice, rows, [])
    assert typed(table, table_text(read)) == read


@pytest.mark.parametrize(
    ("text", "gives"),
    [
        ("1d4 wolves", "Wolf ×1d4"),
        ("2D6+1 goblins arguing over a dagger", "Goblin ×2d6+1"),
        ("An ogre, asleep, with 2d6 × 10 gp", "Ogre ×1, 2d6 × 10 coin"),
        ("Two zombies and 2-5 giant rats", "Zombie ×2, Giant Rat ×1d4+1"),
        (
            "A rusty dagger, 3 healing potions and 1,200 coins",
            "Rusty Dagger ×1, Healing Potion ×3, 1200 coin",
        ),
        ("Torch x3; Scout's Boots; Bandits (1d6)", "Torch ×3, Scout’s Boots ×1, Bandit ×1d6"),
        ("2 highwaymen, 3 throwing knives, 2 torches", "Highwayman ×2, Throwing Knife ×3, Torch ×2"),
        ("Longsword (15 gp)", "Longsword ×1"),
        ("Roll twice on the Gems table", "2 rolls on Gems"),
        ("Something, perhaps a [[Wolf]] cub", "Wolf ×1"),
        ("Wolf tracks, 3 wolf pelts, a ruby worth 50 gp and 2 gold rings", ""),
    ],
)
def test_what_a_row_gives(table, text, gives):
    save(table, "Ruby", "Gems")
    assert row_lines(table.campaign, typed(table, f"- {text}"))[0].partition("\n› ")[2] == gives


def test_a_roll_goes_through_other_tables_and_rolls_the_dice_in_its_rows(table):
    save(table, "1-3 2d6 × 10 coin\n4 A dagger", "Purse")
    save(table, "d8\n1-5 Rain for 1d6 hours\n6 1d4 wolves, and roll twice on Purse")
    table.do(RollOnTable("Road"), dice=[6, 3, 2, 7, 4])
    result = table.events[-1]
    assert (result.text, result.secret) == ("3 wolves, and 70 coin; A dagger", True)
    assert result_text(result) == "Wolf ×3, Dagger ×1, 70 coin"
    table.do(RollOnTable("Road"), dice=[1, 4])
    table.do(RollOnTable("Road"), dice=[8])
    assert [each.text for each in table.events[-2:]] == ["Rain for 4 hours", "Nothing"]
    assert ("Nothing on", "7–8") in card_of(table.campaign, table.campaign.library["Road"]).facts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-3 Rain\n3-4 Sun", "Two rows have the number 3"),
        ("1-2 Rain\n6-3 Sun", "6–3 runs backwards"),
        ("d6\n1-6 Rain\n7 Sun", "1d6 cannot roll 7"),
        ("Rain\nRoll on Purse", "Road rolls on Purse rolls on Road"),
        ("Rain\nRoll on Road", "Road rolls on Road"),
        ("Rain\n999999999 coin", "largest number allowed"),
        ("Rain\n" * 101, "At most 100"),
    ],
)
def test_an_unfit_table_is_refused_with_the_cause(table, text, message):
    save(table, "Rain")
    save(table, "Roll on Road", "Purse")
    with pytest.raises(Refusal, match=message):
        save(table, text)


def test_a_result_cannot_grow_without_end(table):
    save(table, "A dagger", "Purse")
    save(table, "Roll 5000 times on Purse")
    with pytest.raises(Refusal, match="more than 100 rolls"):
        table.do(RollOnTable("Road"))


def test_what_a_row_gives_survives_renaming_and_cannot_be_deleted(table):
    table.put(Item(id="gem", name="Gem"))
    save(table, "2 gems")
    table.put(replace(table.entry(Item, "Gem"), name="Jewel"))
    save(table, "2 gems\nRain")
    assert table.campaign.library["Road"].rows[0].gives[0].item_id == "gem"
    with pytest.raises(Refusal, match="Jewel is used by Road"):
        table.do(DeleteEntries(("gem",)))
    damaged = table.campaign.changed(remove=[table.entry(Item, "Jewel")])
    assert [each.text for each in campaign_problems(damaged)] == ["Road: Refers to a missing item (gem)."]


PIECES = [
    *"\n\n\n\t  -–+×|.,:()0136",
    "00",
    "d",
    "d6",
    "1d4",
    "100",
    "wolves",
    "coin",
    "[[",
    "]]",
    "roll on",
    "İ",
    "٣",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), min_size=10, max_size=10))
def test_any_text_is_read_and_then_rolls_or_is_refused(texts):
    table = Tabletop()
    for text in texts:
        read = typed(table, text)
        assert card_of(table.campaign, read).title == "Road"
        if read.rows and not problems(table.campaign, read):
            table.put(read)
            table.do(RollOnTable("Road"))
            assert table.events[-1].name == "Road"


def test_the_starter_tables_give_what_their_words_say(table):
    starters = table.campaign.entries(RollTable)
    assert len(starters) == 5
    for each in starters:
        assert with_text(table.campaign, replace(each, rows=()), table_text(each)) == each
        assert not card_of(table.campaign, each).facts
