"""How many dice DiceMob initiative rolls."""

from tdgs_desktop.rules.core.refusal import whole_number


def initiative_dice(impediments: int, bonus: int = 0) -> int:
    """The number of dice: three plus any bonus, exactly two with one impediment, and one with more."""
    whole_number("Impediments", impediments, 0)
    whole_number("Bonus dice", bonus, 0)
    return 3 + bonus if impediments == 0 else 2 if impediments == 1 else 1
