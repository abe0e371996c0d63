import re
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from tdgs_desktop.printing import documents
from tdgs_desktop.printing.ability_text import held_ability_texts
from tdgs_desktop.printing.cards.contents import character_cards
from tdgs_desktop.printing.documents import Layout
from tdgs_desktop.printing.export import save_pdf
from tdgs_desktop.printing.paper import Paper
from tdgs_desktop.rules.characters.learning import set_level
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Cooldown, Structure, Timing
from tdgs_desktop.rules.model.effects import StatBonus
from tdgs_desktop.rules.model.entity import ActiveCondition, ClassLevel, Possession, Roster
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Condition, Item
from tdgs_desktop.rules.model.outcomes import Inflict
from tests.printing.reading import Pdf

pytestmark = pytest.mark.usefixtures("qapp")
SCRIPTS = "Zażółć gęślą jaźń Αλέξανδρος Святослав"
MARKSMAN = {"Shooter": 8, "Sniper": 8, "Master Sniper": 8}


@pytest.fixture
def printed(tmp_path):
    def read_back(document):
        save_pdf(document, tmp_path / "out.pdf")
        pdf = Pdf(tmp_path / "out.pdf")
        pdf.assert_tidy()
        return pdf

    return read_back


def sheets(table, *ids, paper=Paper.A4, picture=None):
    entities = [table.entity(id) for id in ids]
    return documents.laid_out(table.campaign, entities, Layout.SHEET, paper, lambda id: id and picture)


def png(side):
    image, buffer = QImage(side, side + 50, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x884422)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")
    return bytes(buffer.data())


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_page_one_is_enough_to_play_from(table, printed, paper, size):
    gear = ["Longbow", "Leather Armour", "Firebomb"]
    table.add("Wren", MARKSMAN | {"Web": 1}, gear, CON=12, LUK=2, portrait_id="face", story="A fine office.")
    prone = ActiveCondition("down", table.entry(Condition, "Prone").id)
    table.put(replace(table.entity("Wren"), hp=47, conditions=(prone,)))
    document = sheets(table, "Wren", paper=paper, picture=png(900))
    pdf = printed(document)
    assert (pdf.sizes, pdf.pictures, document.warnings) == ({size}, 1, [])
    for words in (
        "MAXIMUM 60 NOW 47 KNOCKOUT 3",
        "Longbow DEX 22 +0 REF Any 26 Piercing",
        "Ranged Attack DEX 22 vs REF",
        "Pick Lock DEX 10",
        "Perfect Shot each scene",
        "Torso Leather Armour",
        "DEFLECTION 10%",
        "REF VS MELEE 10 REF VS RANGED 14",
        "Firebomb DEX 22 +0 REF 10 3d6 Fire",  # A sniper has no penalty for range.
        "or move 10 squares",
        "20s in a row: Luck +1",
        "Empty Head, Face",
        "Conditions Prone",
        "With Luck +2, so does a natural 9 or more",
    ):
        assert words in pdf.pages[0]
    assert "overleaf" not in pdf.pages[0]
    for words in ("Master Sniper Level 8", "Entrapped. Each stack", "Firebomb Carried 1", "A fine office."):
        assert words in pdf.pages[1]


def test_nothing_is_clipped_lost_or_doubled_on_a_huge_sheet(table, printed):
    name = f"{SCRIPTS} <b>Bo & Co</b> ".ljust(120, "W")
    bolt = table.entry(Ability, "Fire Bolt")
    many = [
        replace(bolt, id=f"a{n}", name=f"Art{n:03}", effect_text=f"<i>e{n:03}</i>", cooldown=Cooldown.DAY)
        for n in range(200)
    ]
    table.put(*many)
    story = [f"w{n:05}" for n in range(10_000)]
    paragraphs = [" ".join(story[:6000]), *(" ".join(story[n : n + 50]) for n in range(6000, 10_000, 50))]
    table.add(name, {each.name: 1 for each in many}, CON=900, story="\n\n".join(paragraphs), notes=SCRIPTS)
    note = " ".join(f"n{n:04}" for n in range(1500))
    things = [Possession(f"p{n}", name=f"Thing{n:03}", note=note if n == 7 else "") for n in range(150)]
    table.put(replace(table.entity(name), possessions=tuple(things)))
    document = sheets(table, name, paper=Paper.LETTER)
    pdf = printed(document)

    assert not document.warnings
    for number, page in enumerate(pdf.pages, 1):
        assert page.replace(" ", "").count(name.replace(" ", "")) == 1
        assert page.endswith(f"Page {number} of {len(pdf.pages)}")
        if re.search(r"Thing\d", page):
            assert "ITEM WHERE QTY WEIGHT" in page
        if re.search(r"Art\d+ INT 10", page):
            assert "NAME STAT HIT VS SQUARES DAMAGE" in page
    assert re.findall(r"w\d{5}", pdf.text) == story
    assert re.findall(r"n\d{4}", pdf.text) == note.split()
    assert re.findall(r"Thing\d+", pdf.text) == [each.name for each in things]
    assert re.findall(r"<i>e\d+</i>", pdf.text) == [each.effect_text for each in many]
    # Once as an attack, once as a cooldown, and once in full.
    assert Counter(re.findall(r"Art\d+", pdf.text)) == {each.name: 3 for each in many}
    assert f"Notes {SCRIPTS}" in pdf.text
    for words in ("Art000 INT 10", "Art000 each day", "Foot ×2", "A box is 50 HP", "more overleaf"):
        assert words in pdf.pages[0]


def test_each_of_the_party_starts_a_page_and_is_numbered_apart(table, printed):
    pdf = printed(sheets(table, table.add("Ann", MARKSMAN), table.add("Bo")))
    ends = [(page.split()[0], page[-11:]) for page in pdf.pages]
    assert ends == [("Ann", "Page 1 of 2"), ("Ann", "Page 2 of 2"), ("Bo", "Page 1 of 1")]


@pytest.mark.parametrize("paper", Paper)
def test_the_blank_sheet_is_two_sides_whatever_actions_are_in_play(table, printed, paper):
    assert "Hack" not in printed(documents.blank_sheet(table.campaign, paper)).text
    table.put(replace(table.campaign.settings, technology=True, psionics=True))
    front, back = printed(documents.blank_sheet(table.campaign, paper)).pages
    assert all(words in front for words in ("NAME", "Hit points", "Hack INT", "Psi Sense WIS", "Finger ×10"))
    assert all(words in back for words in ("Abilities", "Inventory", "Story"))
    assert "overleaf" not in front


@pytest.mark.parametrize("paper", Paper)
def test_cards_are_nine_to_a_page_and_long_text_runs_on(table, printed, paper):
    campaign = table.campaign
    some = campaign.entries(Ability)[:18]
    pdf = printed(
        documents.ability_cards(
            campaign, [x for each in some for x in documents.cards_for(campaign, each)], paper
        )
    )
    assert len(pdf.pages) == 2
    assert all(each.name in pdf.pages[number // 9] for number, each in enumerate(some))

    words = [f"w{n:03}" for n in range(300)]
    table.put(Ability(id="long", name="<b>Saga & Co</b>", timing=Timing.ACTION, effect_text=" ".join(words)))
    table.add("Bo", {"<b>Saga & Co</b>": 3, "Fireball": 1})
    cards = documents.cards_for(table.campaign, table.entity("Bo"))
    pdf = printed(documents.ability_cards(campaign, cards, paper))
    assert re.findall(r"w\d{3}", pdf.text) == words
    assert all(each in pdf.text for each in ("<b>Saga & Co</b>", "Level 3", "card 2 of", "radius 3"))


def bestiary(campaign, paper):
    blocks = [
        documents.block_for(campaign, [each], paper, lambda _: None)
        for each in campaign.roster(Roster.BESTIARY)
    ]
    return documents.creature_blocks(campaign, blocks, paper)


def test_creature_blocks_are_compact_and_never_split(table, printed):
    creatures = table.campaign.roster(Roster.BESTIARY)
    pdf = printed(bestiary(table.campaign, Paper.LETTER))
    assert len(pdf.pages) <= len(creatures) / 4
    for each in creatures:
        assert any(re.search(f"{each.name} .* HP .*{re.escape(each.story)}", page) for page in pdf.pages)
    assert re.search(
        r"Troll Large .*? STR 17 .*? HP 110.*? Attacks and spells Rend STR 17 \+0 vs REF 2 sq.*? Passives",
        pdf.text,
    )
    assert "Cone, 5 long" in pdf.text
    assert not re.search(r"(Con|Cir|Lin|Rec)\d|Unarmed STR", pdf.text)


def test_our_own_words_need_no_font_but_ours(table, tmp_path):
    campaign = table.campaign
    table.add("Bo", {each.name: 8 for each in campaign.entries(Ability)}, LUK=-3, story=SCRIPTS)
    creatures = bestiary(campaign, Paper.A4)
    for document in (sheets(table, "Bo"), creatures, documents.blank_sheet(campaign, Paper.A4)):
        save_pdf(document, tmp_path / "out.pdf")
        fonts = set(re.findall(rb"/FontName /(?:\w+\+)?(\w+)", (tmp_path / "out.pdf").read_bytes()))
        assert fonts == {b"NotoSans", b"NotoSerif"}


def test_what_cannot_be_drawn_is_named_and_the_rest_is_printed(table, printed):
    # The Khitan small script, for which hardly any machine has a font.
    table.add("Bo", story="Before \U00018b00 after\x00\tthat.", portrait_id="face")
    document = sheets(table, "Bo", picture=b"not a picture")
    assert "after that." in printed(document).text
    portrait, letters = document.warnings
    assert "portrait of Bo" in portrait
    assert "U+18B00" in letters


def test_a_failed_export_says_why_and_leaves_the_earlier_file_whole(table, tmp_path):
    def export(path):
        save_pdf(sheets(table, "Bo"), path)

    table.add("Bo")
    with pytest.raises(Refusal, match=r"sheet\.pdf could not be written: \w+"):
        export(tmp_path / "nowhere" / "sheet.pdf")
    with pytest.raises(Refusal, match="name of a campaign"):
        export(tmp_path / "Other.tdgs")

    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    earlier = tmp_path / "sheet.pdf"
    earlier.write_bytes(b"earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))  # As good as a full disk.
    try:
        with pytest.raises(Refusal, match=r"disk is full|too large"):
            export(earlier)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert earlier.read_bytes() == b"earlier"
    assert list(tmp_path.glob("sheet*")) == [earlier]


def test_a_characters_cards_have_their_own_figures_and_put_passives_together(table, printed):
    abilities = {"Fire Bolt": 1, "Web": 1, "Parry": 1, "Power Strike": 3, "Shooter": 4, "Darkvision": 1}
    table.add("Bo", abilities, ["Dagger", "Leather Armour", "Firebomb", "Antidote"], INT=14, STR=12)
    spare = Possession("axe", table.entry(Item, "Battleaxe").id)
    table.put(replace(table.entity("Bo"), possessions=(*table.entity("Bo").possessions, spare)))
    pdf = printed(documents.laid_out(table.campaign, [table.entity("Bo")], Layout.CARDS, Paper.A4, None))
    for words in (
        "Battleaxe WEAPON · Action ROLL d20+12 vs REF DAMAGE 1d8+12 Slashing RANGE 1 sq",
        "Fire Bolt ACTION ROLL d20+14 vs WIS DAMAGE 2d6+14 Fire RANGE Any –2 past 10",
        "Power Strike ACTION ROLL d20+10 vs REF DAMAGE 20 Piercing RANGE 1 sq Weapon Dagger",
        "Entrapped: Each stack takes away one action",
        "Parry INTERRUPT",
        "RANGE 1 sq or yourself Ends the Poisoned condition.",
        "Firebomb ITEM · Action · 1 carried",
        "Always on PASSIVE Shooter 4. +2 DEX for Ranged Attack. Darkvision.",
        "Leather Armour. Deflects 10%",
        "Entrapped CONDITION",
    ):
        assert words in pdf.text
    assert pdf.text.count("PASSIVE") == 1


def test_a_spare_weapons_card_keeps_what_the_other_hand_holds(table):
    table.put(Item(id="banner", name="Banner", slots={"Hand": 1}, effects=(StatBonus(Stat.STR, 2),)))
    table.add("Bo", {}, ["Dagger", "Banner"], STR=12)
    spare = Possession("spare", table.entry(Item, "Longsword").id)
    table.put(replace(table.entity("Bo"), possessions=(*table.entity("Bo").possessions, spare)))
    cards = {each.title: each for each in character_cards(table.campaign, table.entity("Bo"))}
    assert cards["Longsword"].tiles[0].value == "d20+15"  # STR 12, the banner and the sword's own +1.


def test_a_trained_class_skill_names_its_source_once(table):
    table.add("Bo", classes=(ClassLevel(table.entry(CharacterClass, "Ranger").id, 1),))
    table.do(set_level, "Bo", table.entry(Ability, "Archery").id, 4)
    assert held_ability_texts(table.campaign, table.entity("Bo"))[0].source == "Class: Ranger"


def test_paper_keeps_the_secret_of_an_unidentified_weapon(table, printed):
    sword, stun = table.entry(Item, "Longsword"), Inflict(table.entry(Condition, "Paralyzed").id)
    use = replace(sword.use, outcomes=(*sword.use.outcomes, stun))
    table.put(replace(sword, id="fang", name="Fang", plain_name="Old sword", use=use))
    table.add("Bo", {"Power Strike": 1}, ["Fang"])
    for layout in (Layout.SHEET, Layout.CARDS):
        text = printed(
            documents.laid_out(table.campaign, [table.entity("Bo")], layout, Paper.A4, lambda _: None)
        ).text
        assert [each in text for each in ("Old sword", "Fang", "Paralyzed")] == [True, False, False]


@pytest.mark.parametrize(
    ("structure", "words"),
    [
        (Structure.DICEMOB, "Non-combat Move 12 squares, or any other action. Defensive Dodge (+3)"),
        (Structure.CLASSIC, "d20 + REF, rolled once. Movement 12 squares, split at will."),
    ],
)
def test_on_your_turn_follows_the_campaign(table, printed, structure, words):
    table.put(replace(table.campaign.settings, structure=structure))
    assert words in printed(sheets(table, table.add("Bo", MOV=12))).text
