"""What the cards of an ability or a character say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tdgs_desktop.printing.ability_text import (
    AbilityText,
    ability_text,
    action_lines,
    conditions_given,
    conditions_met,
    held_ability_texts,
    known_actions,
    stats_by_band,
    weapon_of,
)
from tdgs_desktop.printing.contents import Pair
from tdgs_desktop.printing.layout.parts import FigureTile
from tdgs_desktop.printing.sheet_builder import attack_of
from tdgs_desktop.rules.characters.equipment import as_if_equipped
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.sums import signed
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, Condition, ItemCategory
from tdgs_desktop.rules.model.use import Range, Use
from tdgs_desktop.rules.sheet.actions import Action, acting_stat, hit_bonus, payload_of
from tdgs_desktop.rules.sheet.looks import Look, look_of
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.views.wording import card_of, summary_of
from tdgs_desktop.rules.views.wording.cards import CURSE, charges_text, slots_text, tags_fact
from tdgs_desktop.rules.views.wording.parts import effect_text
from tdgs_desktop.rules.views.wording.uses import area_fact, range_fact, roll_fact

TARGET = "target"  # A picture that is no emblem.
_OUTCOME_EMBLEMS = {
    out.Heal: "healing", out.Cure: "healing", out.Guard: "shield", out.Negate: "dome", out.Summon: "rune",
    out.Teleport: "exit", out.Force: "fist", out.TakeItem: "mask", out.Transform: "werewolf",
}  # fmt: skip
_DAMAGE_EMBLEMS = {"Fire": "flame", "Lightning": "bolt", "Poison": "poison"}
_ACTION_EMBLEMS = {
    BaseAction.MELEE: "swords", BaseAction.RANGED: TARGET, BaseAction.CAST_ARCANE: "wizard_hat",
    BaseAction.CAST_DIVINE: "holy_sun", BaseAction.GRAPPLE: "fist", BaseAction.SHOVE: "fist",
}  # fmt: skip


class CardKind(StrEnum):
    """What a card is of, where that is not an ability. An ability's card goes by its timing."""

    WEAPON = "Weapon"
    ITEM = "Item"
    CONDITION = "Condition"


@dataclass(frozen=True)
class PrintedCard:
    title: str
    kind: Timing | CardKind
    when: str = ""  # Its cooldown, or whatever else limits it.
    caption: str = ""  # `Level 3 · Tier 2 skill`
    tiles: Sequence[FigureTile] = ()
    paragraphs: Sequence[Pair] = ()  # Each with a lead in bold, which may be empty.
    conditions: Sequence[Pair] = ()  # What those that it gives mean.
    flavour: str = ""
    emblem: str = ""
    area: str = ""
    uses: int = 0
    holder: Look | None = None


def library_card(campaign: Campaign, ability: Ability) -> PrintedCard:
    return _ability_card(campaign, ability, ability_text(campaign, ability))


def character_cards(campaign: Campaign, entity: Entity) -> list[PrintedCard]:
    """Weapons, abilities that are used, items, all that is passive together, and then conditions."""
    sheet, holder = sheet_of(campaign, entity), look_of(campaign, entity)
    actions, texts = known_actions(sheet), held_ability_texts(campaign, entity)
    gear = sorted(_item_cards(campaign, entity), key=lambda each: each.kind is not CardKind.WEAPON)
    used = []
    for text in (each for each in texts if not each.passive):
        card = _ability_card(campaign, campaign.entry(Ability, text.id), text)
        own = [each for each in actions if each.ability and each.ability.id == text.id]
        used.append(_with_own_figures(campaign, sheet, card, text, own) if own else card)
    passive = [_passive_entry(each) for each in texts if each.passive]
    worn = [
        (f"{item.name}.", " ".join(lines))
        for each, item in sheet.gear
        if item and each.equipped and not (item.use or each.unidentified(item))
        if (lines := card_of(campaign, item).lines)
    ]
    cards = [
        *(each for each in gear if each.kind is CardKind.WEAPON),
        *sorted(used, key=lambda each: list(Timing).index(Timing(each.kind))),
        *(each for each in gear if each.kind is not CardKind.WEAPON),
        *[PrintedCard("Always on", Timing.PASSIVE, paragraphs=[*passive, *worn], emblem=holder.emblem)]
        * bool(passive or worn),
        *(_condition_card(campaign, each) for each in conditions_met(campaign, entity)),
    ]
    return [replace(each, holder=holder) for each in cards]


def _ability_card(campaign: Campaign, ability: Ability, text: AbilityText) -> PrintedCard:
    return PrintedCard(
        text.title,
        ability.timing,
        text.cooldown,
        " · ".join(filter(None, (text.level, text.kind.partition(" · ")[0]))),
        paragraphs=[*text.facts, ("", text.effect)],
        conditions=_meanings(campaign, ability.in_play),
        flavour=text.flavour,
        emblem=_emblem(campaign, ability.in_play),
        area=text.area,
        uses=text.uses,
    )


def _with_own_figures(
    campaign: Campaign, sheet: Sheet, card: PrintedCard, text: AbilityText, actions: Sequence[Action]
) -> PrintedCard:
    """The card with its holder's figures. One that is made with a weapon has an action for each weapon."""
    first, *others = actions
    ability = campaign.entry(Ability, text.id)
    use = ability.in_play or first.use
    left_out = (range_fact(use), roll_fact(use), tags_fact(ability))  # The tiles have the first two.
    paragraphs = [each for each in text.facts if each not in left_out]
    if weapon := weapon_of(sheet, first):
        paragraphs.append(("Weapon", weapon.name))
    paragraphs.append(("", " ".join([*_effect(campaign, sheet, first), text.more]).strip()))
    for each in others:
        roll, damage = _roll(sheet, each), payload_of(sheet, each, "").damage_text
        paragraphs.append((f"Or {(weapon_of(sheet, each) or each).name}:", f"{roll}, for {damage or 0}."))
    return replace(
        card,
        tiles=_tiles(campaign, sheet, first),
        paragraphs=paragraphs,
        conditions=_meanings(campaign, first.use),
    )


def _item_cards(campaign: Campaign, entity: Entity) -> Iterator[PrintedCard]:
    gear, seen = sheet_of(campaign, entity).gear, set()
    for possession, item in sorted(gear, key=lambda pair: not pair[0].equipped):
        if not (item and item.use) or (item.id, item.name) in seen:
            continue
        seen.add((item.id, item.name))
        sheet = sheet_of(campaign, as_if_equipped(campaign, entity, possession, item))
        action = next((x for x in known_actions(sheet) if x.item and x.item.id == item.id), None)
        if action is None:  # It is unidentified.
            continue
        known = not possession.unidentified(item)
        count = sum(each.quantity for each, kind in gear if kind and kind.id == item.id)
        more = [
            *(effect_text(campaign, each) for each in item.effects),
            charges_text(item),
            CURSE * item.cursed,
        ]
        facts = [("Area", area_fact(item.use))] if item.use.area else []
        weapon = item.category is ItemCategory.WEAPON and not item.consumable
        yield PrintedCard(
            item.name,
            CardKind.WEAPON if weapon else CardKind.ITEM,
            f"Action · {count} carried" if item.consumable else "Action",
            slots_text(item.slots),
            _tiles(campaign, sheet, action),
            [*facts, ("", " ".join(filter(None, [*_effect(campaign, sheet, action), *more * known])))],
            _meanings(campaign, action.use),
            item.description,
            _emblem(campaign, action.use),
            action.use.area,
            count if item.consumable else item.charges * known,
        )


def _tiles(campaign: Campaign, sheet: Sheet, action: Action) -> list[FigureTile]:
    attack, tiles = attack_of(campaign, sheet, action), []
    if action.use.rolled:
        tiles.append(FigureTile("Roll", _roll(sheet, action), f"vs {attack.against or 'difficulty'}"))
    damage = list(payload_of(sheet, action, "").damage.items())
    tiles += (
        FigureTile("Damage", str(amount), kind) for kind, amount in damage[:1]
    )  # The text has any more.
    tiles += (
        FigureTile("Heals", f"{x.percent}%")
        for x in action.use.outcomes
        if isinstance(x, out.Heal) and not damage
    )
    if action.use.range is not Range.SELF:
        helps = not action.use.rolled and action.kinds & {out.Heal, out.Cure} and not action.revives
        foot = "or yourself" if helps and not action.area else attack.far.strip("()")
        tiles.append(FigureTile("Range", attack.squares + " sq" * attack.squares.isdigit(), foot))
    return tiles


def _roll(sheet: Sheet, action: Action) -> str:
    return f"d20{signed(acting_stat(sheet, action).total + hit_bonus(sheet, action).total)}"


def _effect(campaign: Campaign, sheet: Sheet, action: Action) -> list[str]:
    damage = list(payload_of(sheet, action, "").damage.items())
    more = (f"Plus {amount} {kind} damage." for kind, amount in damage[1:])
    halved = ["Half damage on a miss."] * action.use.half_on_miss
    return [*more, *stats_by_band(sheet, action), *halved, *action_lines(campaign, action)]


def _passive_entry(text: AbilityText) -> Pair:
    removed = f"Removed when: {text.removed_when}" if text.removed_when else ""
    name = f"{text.title} {text.skill_level}" if text.skill_level else text.title
    return f"{name}.", f"{text.effect or text.flavour} {removed}".strip()


def _condition_card(campaign: Campaign, condition: Condition) -> PrintedCard:
    text = card_of(campaign, condition)
    return PrintedCard(
        condition.name,
        CardKind.CONDITION,
        text.subtitle,
        paragraphs=[
            ("", " ".join(text.lines)),
            *(each for each in text.facts if each != tags_fact(condition)),
        ],
        flavour=text.description,
        emblem=condition.emblem or "stars",
    )


def _meanings(campaign: Campaign, use: Use | None) -> list[Pair]:
    return (
        [(each.name, summary_of(campaign, each)) for each in conditions_given(campaign, use)] if use else []
    )


def _emblem(campaign: Campaign, use: Use | None) -> str:
    """A picture for what a use does."""
    if use is None:
        return "book"
    emblems = (
        *(_DAMAGE_EMBLEMS.get(x.damage_type) for x in use.outcomes if isinstance(x, out.Damage)),
        *(each.emblem for each in conditions_given(campaign, use)),
        *(_OUTCOME_EMBLEMS.get(type(each)) for each in use.outcomes),
        use.action and _ACTION_EMBLEMS.get(use.action),
    )
    return next(filter(None, emblems), "star")
