"""Abilities, items and conditions in words, arranged for paper."""

from dataclasses import dataclass, replace

from tdgs_desktop.rules.characters.cooldowns import uses_of
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.squares import Band
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Item
from tdgs_desktop.rules.model.outcomes import Damage, Inflict
from tdgs_desktop.rules.model.parts import LeaveZone
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, actions_of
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
    skill_level: int | None
    kind: str  # `Tier 2 skill · Shooter line`
    when: str  # `Action · Once a scene`
    cooldown: str
    facts: tuple[tuple[str, str], ...]
    use: str  # What using it does.
    more: str  # Its ongoing effects, and its free text.
    flavour: str
    uses: int  # For each cooldown; 0 for no limit.
    area: str
    removed_when: str
    passive: bool  # With no cooldown either, so that `when` says nothing new.
    source: str = ""

    @property
    def level(self) -> str:
        return f"Level {self.skill_level}" if self.skill_level else ""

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
        level if ability.type is AbilityType.SKILL else None,
        card.subtitle,
        " · ".join(when),
        cooldown_text(ability, level),
        card.facts[len(when) :],  # A card starts with those two.
        " ".join(used),
        " ".join(line.strip() for line in card.lines if line not in used),
        card.description.strip(),
        0 if ability.cooldown is Cooldown.NONE or ability.uses_by_level else ability.uses,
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
    return [_held_ability_text(campaign, each) for each in held]


def known_actions(sheet: Sheet) -> list[Action]:
    """The actions that a player's sheet tells of. Of an unidentified weapon it tells only the plain blow."""
    unknown = {each.id for each, item in sheet.gear if item and each.unidentified(item)}
    known = []
    for each in actions_of(sheet).values():
        weapon = weapon_of(sheet, each) or each
        if weapon.possession_id not in unknown:
            known.append(each)
        elif weapon.is_weapon:
            known.append(
                replace(each, use=replace(each.use, outcomes=each.use.outcomes[len(weapon.use.outcomes) :]))
            )
    return known


def weapon_of(sheet: Sheet, action: Action) -> Action | None:
    """The weapon that an ability's action is made with."""
    made_with = action.ability and action.use.with_weapon and action.key.removeprefix(f"{action.ability.id}+")
    return actions_of(sheet).get(made_with) if made_with else None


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
    return " ".join([*(f"{each}." for each in words if each), *action_lines(campaign, action)])


def action_lines(campaign: Campaign, action: Action) -> list[str]:
    """What an action does, beyond the damage that its figures give."""
    use, level = action.use, action.held.level if action.held else None
    harmless = replace(
        use,
        with_weapon=False,
        outcomes=tuple(x for x in use.outcomes if x.on_self or not isinstance(x, Damage)),
    )
    lines = use_lines(campaign, harmless, level, recipient(campaign, use, action.timing))
    damages = (x for x in use.outcomes if isinstance(x, Damage) and not x.on_self)
    lines += (conditional_damage_text(campaign, each, level) for each in damages if each.only_when)
    return lines


def stats_by_band(sheet: Sheet, action: Action) -> list[str]:
    """A sentence for each range at which the stat that an action uses is not the usual."""
    usual = acting_stat(sheet, action).total
    stats = ((band, acting_stat(sheet, action, band)) for band in Band)
    return [f"{stat.label} {stat.total} at {band} range." for band, stat in stats if stat.total != usual]


def conditions_given(campaign: Campaign, use: Use) -> list[Condition]:
    """The conditions that a use gives, at once or in a zone that it leaves."""
    outcomes = [y for x in use.outcomes for y in (x.outcomes if isinstance(x, LeaveZone) else (x,))]
    ids = dict.fromkeys(each.condition_id for each in outcomes if isinstance(each, Inflict))
    return [campaign.entry(Condition, id) for id in ids]


def conditions_met(campaign: Campaign, entity: Entity) -> list[Condition]:
    """The conditions that someone has or can give."""
    actions = known_actions(sheet_of(campaign, entity))
    ids = {each.id for action in actions for each in conditions_given(campaign, action.use)}
    ids |= {each.condition_id for each in entity.conditions}
    return by_name(campaign.entry(Condition, id) for id in ids)


def conditions_explained(campaign: Campaign, entity: Entity) -> list[tuple[str, str]]:
    return [(each.name, summary_of(campaign, each)) for each in conditions_met(campaign, entity)]


def item_note(campaign: Campaign, item: Item) -> str:
    card = card_of(campaign, item)
    return " ".join([*card.lines, card.description]).strip()


def _held_ability_text(campaign: Campaign, held: HeldAbility) -> AbilityText:
    text = ability_text(campaign, held.ability, held.level)
    return replace(
        text,
        facts=tuple(fact for fact in text.facts if fact not in learning_facts(campaign, held.ability)),
        uses=uses_of(held) or 0,
        source=held.sources,
    )
