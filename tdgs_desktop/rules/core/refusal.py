"""How the rules say no."""


class Refusal(ValueError):
    """A reason that a player can read. `waivable` means that the GM may do the thing anyway."""

    def __init__(self, *reasons: str, waivable: bool = False) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = reasons
        self.waivable = waivable


def whole_number(name: str, value: object, low: int | None = None, high: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise Refusal(f"{name} must be a whole number, not {value!r}.")
    if (low is not None and value < low) or (high is not None and value > high):
        span = f"at least {low}" if high is None else f"at most {high}" if low is None else f"{low} to {high}"
        raise Refusal(f"{name} must be {span}, not {value}.")
    return value
