"""What is kept with a lineup changes no result."""

from dataclasses import replace
from random import Random

import pytest

from tdgs_desktop.rules.combat.turns import consequences
from tdgs_desktop.rules.combat.turns.acting import advance
from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_combatant, open_fight
from tdgs_desktop.rules.forecast.tactics import play_turn, settle
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.effects import RollBonus, StatBonus
from tdgs_desktop.rules.model.entity import Learned
from tdgs_desktop.rules.model.parts import Aura
from tdgs_desktop.rules.model.requirements import IsUnaware, IsUnderHp, Subject
from tests.cards import trait
from tests.workspace.test_random_fights import prepare

HURT = IsUnderHp(90, about=Subject.USER)
# Each asks about something that is otherwise only bookkeeping.
TRAITS = (
    trait("Desperate", StatBonus(Stat.REF, 3, only_when=(HURT,))),
    trait("Cruel", RollBonus(4, only_when=(IsUnderHp(90),))),
    trait("Sly", RollBonus(4, only_when=(IsUnaware(),))),
    trait("Rallying", Aura(effects=(RollBonus(2),), only_when=(HURT,))),
)


def played(campaign):
    """The events and the end of 25 turns, with the first two combatants surprised."""
    ids = iter(range(1000))
    draft = Draft(campaign, Dice(Random(1)), lambda: str(next(ids)))
    for id in campaign.encounters["e"].members[:2]:
        change_combatant(draft, id, surprised=True)
    for _ in range(25):
        advance(draft, "e")
        settle(draft, "e")
        for id in open_fight(draft, "e").encounter.active:
            play_turn(draft, "e", id)
    return draft.events, draft.campaign


@pytest.mark.parametrize(("structure", "on_grid"), list(zip(Structure, (False, True, False), strict=True)))
def test_a_fight_goes_the_same_way_with_nothing_kept(table, monkeypatch, structure, on_grid):
    table.do(prepare, structure, on_grid)
    table.put(*TRAITS)
    for number, id in enumerate(table.campaign.encounters["e"].members):
        entity = table.campaign.entities[table.campaign.combatants[id].entity_id]
        table.put(replace(entity, learned=(*entity.learned, Learned(TRAITS[number // 2].id))))
    events, end = played(table.campaign)
    assert len(events) > 40
    for memo in ("lineup", "roll_call", "sheets"):
        monkeypatch.setattr(Campaign, memo, property(lambda _: {}))
    monkeypatch.setattr(consequences, "_is_plain", lambda _: False)
    assert played(table.campaign) == (events, end)
