from dataclasses import FrozenInstanceError, replace

import pytest

from tdgs_desktop.rules.commands.combat import Defer, Delay, Move


def test_a_command_is_a_value_that_cannot_be_changed():
    move = Move("a", (1, 2))
    with pytest.raises(FrozenInstanceError):
        move.to = (3, 4)
    assert {move, Move(to=(1, 2), combatant_id="a"), replace(move, to=(3, 4))} == {move, Move("a", (3, 4))}
    assert Defer("a") != Delay("a")
    assert repr(move) == "Move(combatant_id='a', to=(1, 2))"
