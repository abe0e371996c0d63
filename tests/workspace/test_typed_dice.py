"""Real dice are asked for once, and once more at most."""

from random import Random

import pytest

from tdgs_desktop.rules.combat.actions.options import options
from tdgs_desktop.rules.commands.combat import UseAction
from tdgs_desktop.rules.commands.running import run_command
from tdgs_desktop.rules.core.rolling import Dice, DiceNeeded, DiceOwner
from tdgs_desktop.rules.model.declaration import Aim
from tdgs_desktop.workspace.command_run import CommandRun
from tests.ring import FIGHT, Ring


@pytest.fixture
def ring(table):
    """Ada is up. Mage concentrates, and stands in a crowd."""
    ring = Ring(table, on_grid=True)
    ring.foe("Mage", {"Bless": 1}, at=(8, 5), REF=12)
    ring.hero("Ada", {"Venomous Bite": 1}, ["Scattergun", "Firebomb", "Timed Grenade"], at=(4, 5), REF=11)
    for name, square in {"X": (5, 5), "Y": (7, 6), "Z": (11, 5)}.items():
        ring.foe(name, at=square, REF=9)
    ring.start()
    ring.act("Mage", "Bless")
    ring.next()
    return ring


def use(ring, action, target):
    key = next(x.action.key for x in options(ring.fight, ring.who("Ada")) if x.action.name == action)
    return UseAction(FIGHT, (ring.who("Ada").id,), key, Aim((ring.who(target).id,)))


def play(ring, command, answer):
    """The run, and what each prompt asked for. `answer` gives a request's result."""
    run, prompts = CommandRun(command, Dice(Random(0), frozenset({DiceOwner.PLAYER, DiceOwner.GM}))), []
    while True:
        try:
            run_command(ring.table.campaign, command, run.dice, lambda: "new")
        except DiceNeeded as needed:
            run.wait_for(ring.table.campaign, needed.due)
            prompts.append(run.due)
            run.supply([answer(each) for each in run.due.values()])
        else:
            return run, prompts


@pytest.mark.parametrize(
    ("action", "target"),
    [("Scattergun", "Mage"), ("Firebomb", "Y"), ("Timed Grenade", "Mage"), ("Venomous Bite", "X")],
)
def test_every_die_that_counts_is_typed_in_two_prompts_and_needs_what_was_shown(ring, action, target):
    random = Random(3)
    for face in (1, 2, 7, 12, 15, 19, 20):

        def answer(request, face=face):
            dice = request.expression.dice_only
            return face if dice.dice == (20,) else random.randint(dice.lowest, dice.highest)

        run, prompts = play(ring, use(ring, action, target), answer)
        shown = {key: request for prompt in prompts for key, request in prompt.items()}
        made = {key: x for key, x in run.dice.met.items() if run.dice.is_typed(x) and x.ahead}
        assert len(prompts) <= 2 and made.keys() <= shown.keys()
        assert all(shown[key].needs in (0, request.needs) for key, request in made.items())
        assert all(key in run.dice.met for key, request in shown.items() if request.certain)


def test_what_may_not_be_needed_can_be_left_for_the_second_prompt(ring):
    run, prompts = play(ring, use(ring, "Firebomb", "Z"), lambda x: x.needs or (3 if x.certain else None))
    assert [[(x.roller_id, x.purpose) for x in each.values()] for each in prompts] == [
        [
            ("Ada", "Firebomb at Z, needs 12+"),
            ("Ada", "the direction of the miss, if needed"),
            ("Ada", "Fire damage, if needed"),
        ],
        [("Ada", "Fire damage")],
    ]
    assert [result for _, result in run.rolled] == [12, 3]
