"""Abilities, items and conditions in words, arranged for paper."""

from dataclasses import dataclass, replace

from tdgs_desktop.rules.characters.cooldowns import uses_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Item
from tdgs_desktop.rules.model.outcomes import Damage, Inflict
from tdgs_desktop.rules.sheet.actions import Action, actions_of
from tdgs_desktop.rules.sheet.holdings import HeldAbility
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.views.wording import ability_use_lines, card_of, recipient, summary_of, use_lines
from tdgs_desktop.rules.views.wording.cards import cooldown_text, learning_facts
from tdgs_desktop.rules.views.wording.uses import area_fact, conditional_damage_text


@dataclass(frozen=True)
class AbilityText:
    """One ability in full."""

    id: Id
    title: str
    level: str
    kind: str  # `Tier 2 skill · Shooter line`
    when: str  # `Action · Once a scene`
    facts: tuple[tuple[str, str], ...]
    use: str  # What using it does.
    more: str  # Its ongoing effects, and its free text.
    flavour: str
    uses: int  # For each cooldown; 0 for no limit.
    icon: str
    area: str
    removed_when: str
    passive: bool  # With no cooldown either, so that `when` says nothing new.
    source: str = ""
    holder: str = ""

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, (self.kind, self.when, self.source)))

    @property
    def effect(self) -> str:
        return f"{self.use} {self.more}".strip()


def ability_text(campaign: Campaign, ability: Ability, level: int | None = None) -> AbilityText:
    card = card_of(campaign, ability, level)
    when = list(filter(None, (ability.timing, cooldown_text(ability, level))))
    used = ability_use_lines(campaign, ability, level)
    return AbilityText(
        ability.id,
        card.title,
        f"Level {level}" if level and ability.type is AbilityType.SKILL else "",
        card.subtitle,
        " · ".join(when),
        card.facts[len(when) :],  # A card starts with those two.
        " ".join(used),
        " ".join(line.strip() for line in card.lines if line not in used),
        card.description.strip(),
        0 if ability.cooldown is Cooldown.NONE or ability.uses_by_level else ability.uses,
        card.icon,
        card.area,
        ability.removed_when,
        ability.timing is Timing.PASSIVE and ability.cooldown is Cooldown.NONE,
    )


def held_ability_texts(campaign: Campaign, entity: Entity) -> list[AbilityText]:
    """The abilities that someone has: skills, then spells, then traits."""
    held = sorted(
        sheet_of(campaign, entity).held.values(),
        key=lambda each: (list(AbilityType).index(each.ability.type), each.ability.name.casefold()),
    )
    return [_held_ability_text(campaign, each, entity.name) for each in held]


def known_actions(sheet: Sheet) -> list[Action]:
    """The actions that a player's sheet tells of. Of an unidentified weapon it tells only the plain blow."""
    unknown = {each.id for each, item in sheet.gear if item and each.unidentified(item)}
    return [
        replace(x, use=replace(x.use, outcomes=())) if x.possession_id in unknown else x
        for x in actions_of(sheet).values()
        if x.is_weapon or x.possession_id not in unknown
    ]


def action_note(campaign: Campaign, action: Action) -> str:
    """The note under an action: all that its row of numbers does not say, except free text."""
    use, level = action.use, action.held.level if action.held else None
    words = (
        area_fact(use) if use.area else "",
        action.timing if action.timing is not Timing.ACTION else "",
        cooldown_text(action.ability, level) if action.ability else "",
        "One use" if action.item and action.item.consumable else "",
        counted(action.item.charges, "charge") if action.item and action.item.charges else "",
        "Half damage on a miss" if use.half_on_miss else "",
    )
    harmless = replace(
        use,
        with_weapon=False,
        outcomes=tuple(x for x in use.outcomes if x.on_self or not isinstance(x, Damage)),
    )
    lines = use_lines(campaign, harmless, level, recipient(campaign, use, action.timing))
    damages = (x for x in use.outcomes if isinstance(x, Damage) and not x.on_self)
    lines += (conditional_damage_text(campaign, each, level) for each in damages if each.only_when)
    return " ".join([*(f"{each}." for each in words if each), *lines])


def conditions_explained(campaign: Campaign, entity: Entity) -> list[tuple[str, str]]:
    """The name and meaning of each condition that someone has or can cause."""
    actions = known_actions(sheet_of(campaign, entity))
    ids = {x.condition_id for action in actions for x in action.use.outcomes if isinstance(x, Inflict)}
    ids |= {each.condition_id for each in entity.conditions}
    return sorted((each.name, summary_of(campaign, each)) for each in map(campaign.library.need, ids))


def item_note(campaign: Campaign, item: Item) -> str:
    card = card_of(campaign, item)
    return " ".join([*card.lines, card.description]).strip()


def _held_ability_text(campaign: Campaign, held: HeldAbility, holder: str) -> AbilityText:
    text = ability_text(campaign, held.ability, held.level)
    return replace(
        text,
        facts=tuple(fact for fact in text.facts if fact not in learning_facts(campaign, held.ability)),
        uses=uses_of(held) or 0,
        source=", ".join(map(str, held.grants)),
        holder=holder,
    )
