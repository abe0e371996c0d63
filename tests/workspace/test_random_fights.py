"""Random legal deeds, reopened in mid-turn and undone to the start."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from tdgs_desktop.rules.combat.acting import act, advance, answer, objections
from tdgs_desktop.rules.combat.declaration import Aim, Declaration
from tdgs_desktop.rules.combat.encounter import Side
from tdgs_desktop.rules.combat.fight import Fight
from tdgs_desktop.rules.combat.moving import move
from tdgs_desktop.rules.combat.offers import offers
from tdgs_desktop.rules.combat.options import options, own_options
from tdgs_desktop.rules.combat.preparing import new_encounter, set_structure
from tdgs_desktop.rules.combat.roster import add_typed
from tdgs_desktop.rules.combat.rulings import mark
from tdgs_desktop.rules.refusal import Refusal
from tdgs_desktop.rules.time import Structure
from tdgs_desktop.rules.turns.costs import pools_left
from tdgs_desktop.workspace.workspace import Workspace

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
        mark(draft, add_typed(draft, "e", name), "", side=Side.PARTY if number % 2 else Side.FOES)


def random_action(fight, luck):
    if (answers := offers(fight)) and luck.random() < 0.6:
        return partial(answer, offer=luck.choice(answers))
    for _ in range(0 if fight.encounter.waiting or not fight.encounter.running else 6):
        actor = fight.combatant(fight.encounter.current or luck.choice(fight.encounter.members))
        target = luck.choice(fight.combatants)
        if actor.square and fight.encounter.current and luck.random() < 0.2:
            square = (actor.square[0] + luck.randint(-3, 3), actor.square[1] + luck.randint(-3, 3))
            return partial(move, combatant_id=actor.id, square=square)
        option = luck.choice(luck.choice([options, own_options, own_options])(fight, actor))
        aim = Aim() if option.deed.use.range == "Self" else Aim((target.id,))
        declaration = Declaration(actor.id, option.deed.key, aim)
        with suppress(Refusal):
            if not objections(fight, declaration):
                return lambda draft, chosen=declaration: act(draft, chosen)
    return partial(advance, encounter_id="e")


@pytest.mark.parametrize("on_grid", [True, False])
@pytest.mark.parametrize("structure", Structure)
def test_a_random_fight_resumes_exactly_and_undoes_to_its_start(workspace, structure, on_grid):
    luck = workspace.generator = Random(f"{structure}{on_grid}")
    workspace.perform("Prepare", partial(prepare, structure=structure, on_grid=on_grid))
    start = workspace.campaign
    for step in range(120):
        with suppress(Refusal):
            workspace.perform("Deed", random_action(Fight(workspace.campaign, "e"), luck))
        fight = Fight(workspace.campaign, "e")
        assert all(count >= 0 for each in fight.combatants for count in pools_left(fight, each).values())
        if step % 40 == 39 or (fight.encounter.waiting and step % 4 == 0):
            with Workspace.open(workspace.path, read_only=True) as reopened:
                assert reopened.campaign == workspace.campaign
    assert fight.encounter.round > 2
    assert any("damage" in line.event.text for line in workspace.log("e"))
    while workspace.undo_label == "Deed":
        workspace.undo()
    assert workspace.campaign == start
    assert workspace.log("e") == []
