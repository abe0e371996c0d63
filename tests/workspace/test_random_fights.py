"""Random legal actions, reopened in mid-turn and undone to the start."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.combat.actions.options import options, own_options
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.costs.paying import pools_left
from tdgs_desktop.rules.combat.setup.combatants import add_typed
from tdgs_desktop.rules.combat.setup.encounters import new_encounter, set_structure
from tdgs_desktop.rules.combat.setup.rulings import set_flag
from tdgs_desktop.rules.combat.turns.acting import act, advance, answer, objections
from tdgs_desktop.rules.combat.turns.moving import move
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.time import Structure
from tdgs_desktop.rules.model.declaration import Aim, Declaration
from tdgs_desktop.rules.model.encounter import Side
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.scripted import perform

CAST = (
    "highwayman",
    "hedge wizard",
    "kobold sapper",
    "cultist",
    "orc raider",
    "giant spider",
    "pixie",
    "town guard",
)


def prepare(draft, structure, on_grid):
    new_encounter(draft, "e", on_grid=on_grid)
    set_structure(draft, "e", structure)
    for number, name in enumerate(CAST):
        set_flag(draft, add_typed(draft, "e", name), "side", Side.PARTY if number % 2 else Side.FOES)


def random_action(fight, luck):
    if (answers := offers(fight)) and luck.random() < 0.6:
        return partial(answer, offer=luck.choice(answers))
    for _ in range(0 if fight.encounter.pending or not fight.encounter.running else 6):
        actor = fight.combatant(fight.encounter.current or luck.choice(fight.encounter.members))
        target = luck.choice(fight.combatants)
        if actor.square and fight.encounter.current and luck.random() < 0.2:
            square = (actor.square[0] + luck.randint(-3, 3), actor.square[1] + luck.randint(-3, 3))
            return partial(move, combatant_id=actor.id, square=square)
        option = luck.choice(luck.choice([options, own_options, own_options])(fight, actor))
        aim = Aim() if option.action.use.range == "Self" else Aim((target.id,))
        declaration = Declaration(actor.id, option.action.key, aim)
        with suppress(Refusal):
            if not objections(fight, declaration):
                return lambda draft, chosen=declaration: act(draft, chosen)
    return partial(advance, encounter_id="e")


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_a_random_fight_resumes_exactly_and_undoes_to_its_start(workspace, structure, on_grid):
    luck = workspace.generator = Random(f"{structure}{on_grid}")
    perform(workspace, "Prepare", partial(prepare, structure=structure, on_grid=on_grid))
    start = workspace.campaign
    for step in range(120):
        with suppress(Refusal):
            perform(workspace, "Action", random_action(Fight(workspace.campaign, "e"), luck))
        fight = Fight(workspace.campaign, "e")
        assert all(count >= 0 for each in fight.combatants for count in pools_left(fight, each).values())
        if step % 40 == 39 or (fight.encounter.pending and step % 4 == 0):
            with Workspace.open(workspace.path, read_only=True) as reopened:
                assert reopened.campaign == workspace.campaign
    assert fight.encounter.round > 2
    assert any("damage" in text_of(line.event) for line in workspace.log("e"))
    while workspace.undo_label == "Action":
        workspace.undo()
    assert workspace.campaign == start
    assert workspace.log("e") == []
