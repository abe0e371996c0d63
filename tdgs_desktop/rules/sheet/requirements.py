"""Requirements in words, and how a list of them is judged."""

from collections.abc import Callable, Iterable, Sequence

from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.requirements import (
    ActionHasTag,
    GmSays,
    HasCondition,
    HasTag,
    IsFlanked,
    IsInDark,
    IsInSight,
    IsUnaware,
    IsUnderHp,
    IsWithin,
    Requirement,
    Subject,
    Wields,
)

Alternatives = tuple[Requirement, ...]  # Joined by "or": one that holds is enough.
Test = tuple[Alternatives, Id | None]  # A group, with the entity that is its source.
Answers = Callable[[Requirement], bool | None]  # Before negation. None: the program cannot know.

_WHO = {Subject.USER: "you are", Subject.TARGET: "the target is", Subject.SOURCE: "the source is"}
_ABOUT_NOBODY: dict[type, str] = {GmSays: "", ActionHasTag: "the action is"}


def grouped(requirements: Sequence[Requirement]) -> list[Alternatives]:
    """The groups of alternatives, all of which must hold."""
    groups: list[Alternatives] = []
    for each in requirements:
        groups.append((*groups.pop(), each) if each.alternative and groups else (each,))
    return groups


def group_holds(group: Alternatives, answers: Answers) -> bool | None:
    """Whether a group holds, or None if that rests on something unknown."""
    holds: bool | None = False
    for each in group:
        if (answer := answers(each)) is None:
            holds = None
        elif answer != each.negated:
            return True
    return holds


def unmet_text(campaign: Campaign, groups: Sequence[Alternatives]) -> str:
    """`only when …`, or the empty string if there is no group."""
    return f"only when {' and '.join(group_text(campaign, each) for each in groups)}" if groups else ""


def only_when_text(campaign: Campaign, requirements: Sequence[Requirement]) -> str:
    return unmet_text(campaign, grouped(requirements))


def group_text(campaign: Campaign, group: Alternatives) -> str:
    """`the target is flanked or unaware`"""
    known: dict[Alternatives, str] = campaign.library.memo.setdefault(group_text, {})
    return known.get(group) or known.setdefault(group, _group_text(campaign, group))


def _group_text(campaign: Campaign, group: Alternatives) -> str:
    words, last = [], ""
    for each in group:
        who = _ABOUT_NOBODY.get(type(each), _WHO[each.about])
        start = (f"{who} not" if who else "it is not so that") if each.negated else who
        shared = start == last and not each.negated
        words.append(f"{'' if shared else start} {_state(campaign, each)}".strip())
        last = start
    return " or ".join(words)


def asks_about(requirements: Iterable[Requirement], subject: Subject) -> bool:
    return any(each.about is subject and type(each) not in _ABOUT_NOBODY for each in requirements)


def has_tag(tags: Iterable[str], wanted: str) -> bool:
    return any(tag.strip().casefold() == wanted.strip().casefold() for tag in tags)


def fact_key(campaign: Campaign, requirement: Requirement, source_id: Id | None) -> str:
    """The key of its answer in an entity's surroundings."""
    return f"{requirement.about}/{_state(campaign, requirement)}/{source_id}"


def _state(campaign: Campaign, requirement: Requirement) -> str:
    match requirement:
        case HasTag(tag) | ActionHasTag(tag):
            return f"tagged “{tag}”"
        case HasCondition(id):
            return campaign.library[id].name if id in campaign.library else "…"
        case Wields(tag):
            return f"wielding something tagged “{tag}”"
        case IsFlanked():
            return "flanked"
        case IsUnaware():
            return "unaware"
        case IsWithin(squares):
            return f"within {counted(squares, 'square')}"
        case IsInSight():
            return "in sight"
        case IsUnderHp(percent):
            return f"under {percent}% HP"
        case IsInDark():
            return "in dim light or darkness"
        case GmSays(text):
            return text.strip().rstrip(".?") or "…"
