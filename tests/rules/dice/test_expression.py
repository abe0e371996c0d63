import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.refusal import Refusal

terms = st.tuples(st.sampled_from("+-"), st.integers(1, 4), st.sampled_from([2, 4, 6, 10, 20]))


@given(st.lists(terms, min_size=1, max_size=3), st.integers(-9, 9))
def test_chances_agree_with_icepool(dice, flat):
    expression = parse_dice("".join(f"{sign}{count}d{sides}" for sign, count, sides in dice) + f"{flat:+}")
    peer = icepool.Die([flat])
    for sign, count, sides in dice:
        peer = peer + count @ icepool.d(sides) if sign == "+" else peer - count @ icepool.d(sides)
    assert expression.chances() == {total: peer.probability(total) for total in peer.outcomes()}
    assert parse_dice(str(expression)).chances() == expression.chances()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Type a number"),
        ("2d", "character 1: say how many sides"),
        ("2d6 + x", "character 5"),
        ("2d6+", "nothing follows"),
        ("2d6 3", "put \\+ or −"),
        ("1000000d6", "1 to 100 dice"),
        ("d1", "2 to 100 sides"),
    ],
)
def test_errors_give_the_place_and_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_dice(text)
