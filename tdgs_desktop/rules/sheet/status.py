"""A creature's conditions, in a word or two each."""

from tdgs_desktop.rules.core.time import Lasts
from tdgs_desktop.rules.core.words import listed, with_count
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import ActiveCondition, Entity, Prompt


def condition_name(campaign: Campaign, active: ActiveCondition) -> str:
    return with_count(campaign.library[active.condition_id].name, active.stacks)


def condition_text(campaign: Campaign, active: ActiveCondition) -> str:
    return described(campaign.library[active.condition_id].name, active)


def described(name: str, active: ActiveCondition) -> str:
    """A condition with its stacks, strength and duration: `Bleeding ×2 (3 a round, 2 rounds)`."""
    notes = [f"{active.strength} a round"] if active.strength else []
    if active.duration.lasts is not Lasts.UNTIL_REMOVED:
        notes.append(str(active.duration))
    return with_count(name, active.stacks) + (f" ({', '.join(notes)})" if notes else "")


def status_of(campaign: Campaign, entity: Entity) -> list[str]:
    """The names of its conditions, after Dead or Knocked out if it is."""
    state = ["Dead"] if entity.dead else ["Knocked out"] if entity.knocked_out else []
    return state + list(dict.fromkeys(condition_name(campaign, active) for active in entity.conditions))


def prompt_text(campaign: Campaign, prompt: Prompt) -> str:
    """What a waiting trigger asks, and who set it off."""
    other = campaign.entities.get(prompt.other_id or "")
    asked = f"If {listed(prompt.questions)}" if prompt.questions else "If you choose"
    return f"{asked} ({other.name})" if other else asked
