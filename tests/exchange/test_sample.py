from hashlib import sha256
from random import Random

import pytest
from PySide6.QtTest import QTest

from tdgs_desktop.exchange.pack import id_for, starter_records
from tdgs_desktop.exchange.sample.building import sample_campaign
from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.squares import squares_in
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.forecast.scenario import play_fights, scenario_of
from tdgs_desktop.rules.model.battle_map import Cover, Light, Terrain, WallKind
from tdgs_desktop.rules.model.campaign import Campaign, named
from tdgs_desktop.rules.party.journal import LINK, in_order, link_target
from tdgs_desktop.rules.views.checking import campaign_problems
from tdgs_desktop.ui.map_editor.things.card import MapCard
from tests.benchmarks.verdicts import claims
from tests.drivers import canvas, characters, encounter, screen

CRYPT = "4. The Crypt"


@pytest.fixture(scope="module")
def sample():
    return sample_campaign(Campaign().changed(starter_records()))


@pytest.fixture
def toured(app):
    app.window.open_sample()
    app.session.workspace.generator = Random(1)
    app.settle()
    return app


def follow_link(app, name):
    note = in_order(app.campaign)[0]
    app.session.show_requested.emit(note.links[name.casefold()])
    app.settle()


def crypt_of(app):
    return named(app.campaign.encounters.values(), CRYPT)


def test_it_is_sound_and_the_party_is_finished(sample):
    campaign, _ = sample
    assert campaign_problems(campaign) == []
    assert len(campaign.party) == 4
    for hero in campaign.party:
        assert all((hero.race_id, hero.classes, hero.possessions, hero.story, hero.portrait_id))
        assert 0 < hero.xp < sum(max(0, line.amount) for line in hero.ledger)
    assert any(each.waived for each in named(campaign.party, "Wren Ashby").learned)
    assert campaign.stash.possessions


def test_every_picture_is_used_and_every_link_leads_somewhere(sample):
    campaign, pictures = sample
    used = {each.portrait_id for each in campaign.entities.values() if each.portrait_id}
    used |= {each.picture_id for each in campaign.maps.values()}
    used |= {each.picture_id for each in campaign.notes.values() if each.picture_id}
    assert used == {sha256(each).hexdigest() for each in pictures}
    links = [(note, found["name"]) for note in campaign.notes.values() for found in LINK.finditer(note.text)]
    assert links
    for room in named(campaign.encounters.values(), CRYPT).rooms:
        assert set(room.links) == {found["name"].casefold() for found in LINK.finditer(room.notes)}
    assert [name for note, name in links if not link_target(campaign, note, name)] == []


def test_each_turn_structure_has_a_furnished_map_with_room_for_everyone(sample):
    campaign, _ = sample
    assert sorted(x.structure for x in campaign.encounters.values() if x.name != CRYPT) == sorted(Structure)
    for id, scene in campaign.encounters.items():
        fight = Fight(campaign, id)
        grounds = fight.board.grounds.values()
        assert scene.notes
        underground = {WallKind.WINDOW} if scene.name == CRYPT else set()
        assert {wall.kind for wall in fight.board.map.walls} == set(WallKind) - underground
        assert {Terrain.DIFFICULT, Terrain.HAZARDOUS} <= {each.terrain for each in grounds}
        assert any(each.cover is not Cover.NONE for each in grounds)
        assert all(map(fight.board.roomy, fight.places.values()))
        squares = [square for place in fight.places.values() for square in place.squares]
        assert len(set(squares)) == len(squares)


def test_the_spider_waits_in_the_fog(sample):
    campaign, _ = sample
    chapel = named(campaign.encounters.values(), "3. The Silent Chapel")
    (spider,) = (each for each in Fight(campaign, chapel.id).combatants if each.hidden)
    assert chapel.fog
    assert (11, 6) in squares_in(chapel.revealed)
    assert spider.square not in squares_in(chapel.revealed)


def test_every_fight_claims_a_verdict_and_the_first_is_gentle(sample):
    """The benchmark `sample-verdicts` plays enough fights to check every claim."""
    campaign, _ = sample
    fights = list(claims(campaign))
    assert [verdict for *_, verdict in fights] == ["Easy", "Hard", "Hard", "Easy", "Easy", "Deadly"]
    totals = play_fights(scenario_of(campaign, fights[0][0].id), 1, range(12))
    assert totals.wins == 12 and totals.any_knockout <= 1


def test_the_tour_can_be_followed(toured):
    app = toured
    follow_link(app, "1. The Toll Bridge")
    app.click("Begin")
    for action, square in (("Firebomb", (11, 6)), ("Scattergun", (12, 7))):
        app.click(action)
        canvas.click_square(app, square)
        assert action in encounter.log_text(app)
        app.click("End turn")

    follow_link(app, "Wren Ashby")
    assert "DEX 22" in characters.explain_action(app, "Ranged Attack")[0]
    follow_link(app, "Odo Flint")
    reasons = characters.learn(app, "Sniper")
    assert "Needs Shooter at level 4; has level 3." in reasons
    assert "Needs DEX 15; has DEX 14." in reasons

    follow_link(app, CRYPT)
    players = screen.shown(app)
    app.click("Explore")
    before = screen.frame(players)
    canvas.click_square(app, (5.0, 10.0))
    canvas.drag(app, (5, 12), (5, 7))
    assert encounter.combatant(app, "Church Mouse 2").square in squares_in(crypt_of(app).revealed)
    assert "In sight: Mice" in app.text()
    assert screen.frame(players) != before


def first_round(app, scene, hero, action, square):
    """All but the hero pass, so the order that the dice give does not matter."""
    follow_link(app, scene)
    app.click("Begin")
    for _ in encounter.order(app):
        if hero in encounter.active(app)[0]:
            break
        app.click("End turn")
    app.click(action)
    canvas.click_square(app, square)
    assert not app.refusal
    return named(app.campaign.encounters.values(), scene)


def test_the_grenade_and_the_web_are_in_range_from_the_start(toured):
    mill = first_round(toured, "2. The Powder Mill", "Pip Tinderwick", "Timed Grenade", (12, 6))
    assert len(mill.bombs) == 1
    first_round(toured, "3. The Silent Chapel", "Ilse Varrow", "Web", (12, 6))
    assert list(toured.entity("Ilse Varrow").spent.values()) == [1]
    assert "Bone Chorister 4" in encounter.log_text(toured).partition("Web")[2]


def walk(app, square):
    canvas.click_square(app, square, button=canvas.RIGHT)
    canvas.choose(app, "Walk the party here")


def share_out(app, square):
    canvas.click_square(app, square)
    app.click("Share out")
    refusal = app.refusal
    QTest.keySequence(app.visible(MapCard)[0], "Escape")
    app.settle()
    return refusal


def pass_until(app, done):
    for _ in range(20):
        if done():
            return
        app.click("End turn")
    raise AssertionError(encounter.order(app))


@pytest.fixture
def crypt(toured):
    follow_link(toured, CRYPT)
    toured.click("Explore")
    return toured


def test_the_crypt_is_dark_and_its_five_rooms_are_keyed_and_apart(sample):
    campaign, _ = sample
    crypt = named(campaign.encounters.values(), CRYPT)
    areas = [squares_in(each.area) for each in crypt.rooms]
    assert campaign.maps[crypt.map_id].ambient is Light.DARK
    assert len(areas) == 5 and len(set().union(*areas)) == sum(map(len, areas))
    assert all(each.read_aloud and each.notes for each in crypt.rooms)
    assert not any(area & squares_in(crypt.revealed) for area in areas[1:])
    assert campaign.notes[crypt.rooms[0].links["a letter of complaint"]].picture_id


def test_the_wave_leaves_the_key_to_the_chest_behind_the_secret_door(crypt):
    app = crypt
    canvas.click_square(app, (8.0, 13.0))
    walk(app, (12, 13))
    app.click("Begin")
    pass_until(app, lambda: "Bone Chorister" in encounter.log_text(app))
    assert crypt_of(app).round == 3
    assert "is locked" in share_out(app, (13, 3))
    assert not share_out(app, (15, 8)) and not share_out(app, (13, 3))
    assert id_for("item", "Little Patience") in {each.item_id for each in app.campaign.stash.possessions}
    canvas.click_square(app, (10.0, 3.5))
    assert len(canvas.board(app).open_doors) == 1


def test_past_the_trap_the_boss_has_an_aura_a_summons_and_a_second_phase(crypt):
    app = crypt
    for door in ((8.0, 13.0), (18.0, 13.0), (22.0, 9.0)):
        canvas.click_square(app, door)
    walk(app, (22, 5))
    assert "springs a trap: The censer" in encounter.log_text(app)
    walk(app, (22, 5))
    app.click("Begin")
    app.click("Sling")
    canvas.click_square(app, (22, 3))
    assert "Withering Look" in encounter.log_text(app)
    pass_until(app, lambda: encounter.active(app) == ["The Precentor"])
    app.click("From the Top")
    canvas.click_square(app, (20, 3))
    assert "summons Bone Chorister ×3" in encounter.log_text(app)
    app.pick("Turn order", "The Precentor")
    for damage in (120, 5):
        app.fill("Amount", damage, enter=False)
        app.click("Hurt")
    assert encounter.log_text(app).count("Fortissimo is set off") == 1
