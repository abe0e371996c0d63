"""Small pieces that the other wording shares."""

from collections.abc import Callable

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.scaling import at_level
from tdgs_desktop.rules.core.time import Duration, Lasts
from tdgs_desktop.rules.model.campaign import Campaign


def name_of(campaign: Campaign, id: Id | None) -> str:
    """An entry's name, or dots while an entry that is being edited points at nothing."""
    found = campaign.find(id or "")
    return found.name if found else "…"


def condition_phrase(campaign: Campaign, id: Id | None) -> str:
    """A phrase that reads well whether the name is an adjective, like Prone, or not, like Outside Time."""
    return f"the {name_of(campaign, id)} condition"


def level_figure(
    flat: int, by_level: tuple[int, ...], level: int | None, show: Callable[[int], str] = str
) -> str:
    """A number at one level, or with no level its span from the first level to the last."""
    if by_level and level is None and by_level[0] != by_level[-1]:
        return f"{show(by_level[0])} to {show(by_level[-1])}"
    return show(at_level(flat, by_level, level or 1))


def damage_text(amount: str, by_level: tuple[int, ...], damage_type: str, level: int | None) -> str:
    return f"{level_figure(0, by_level, level) if by_level else amount} {damage_type}".strip()


def duration_text(duration: Duration) -> str:
    return str(duration) if duration.lasts is Lasts.UNTIL_REMOVED else f"for {duration}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
