"""A creature or character as a card."""

from dataclasses import replace

from tdgs_desktop.rules.characters.editing import fresh
from tdgs_desktop.rules.characters.possessions import all_identified
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Timing
from tdgs_desktop.rules.core.words import with_count
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import AbilityType
from tdgs_desktop.rules.model.outcomes import Damage
from tdgs_desktop.rules.model.parts import Whenever
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet.actions import Action, actions_of, payload_of
from tdgs_desktop.rules.sheet.defences import deflection, pools
from tdgs_desktop.rules.sheet.looks import look_of
from tdgs_desktop.rules.sheet.requirements import only_when_text
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.views.wording.cards import CardText, charges_text, cooldown_text, icon_of, summary_of
from tdgs_desktop.rules.views.wording.parts import effect_text, outcome_text
from tdgs_desktop.rules.views.wording.phrases import sentence
from tdgs_desktop.rules.views.wording.uses import conditional_damage_text, range_text


def stat_block(campaign: Campaign, entity: Entity, *, triggers_first: bool = False) -> CardText:
    """An entity's card, as it stands now.

    `triggers_first` leads with what is easily forgotten: triggers, and rules that are only words.
    """
    sheet = sheet_of(campaign, all_identified(entity))
    deflects = deflection(sheet, entity).total
    armour = [f"{deflects}% deflection"] * bool(deflects) + [
        f"absorbs {x.size}" for x in pools(sheet, entity)
    ]
    gear = [with_count((item or each).name, each.quantity) for each, item in sheet.gear]
    facts = (
        ("HP", f"{sheet.max_hp.total}, knocked out at {sheet.knockout.total}"),
        ("Defence", ", ".join([f"REF {sheet.effective(Stat.REF, None, defending=True).total}", *armour])),
        ("Power tier", str(sheet.apparent_tier.total)),
        ("Classes", ", ".join(f"{each.name} {level}" for each, level in sheet.classes)),
        ("Gear", ", ".join(gear)),
    )
    passive = {
        held.ability.id: f"{held.ability.name}{f' {held.level}' * (held.ability.type is AbilityType.SKILL)}: "
        + summary_of(campaign, held.ability, held.level)
        for held in sheet.held.values()
        if held.ability.timing is Timing.PASSIVE
    }
    triggers = sheet.listed(Whenever)
    first = [
        f"{x.source}: {effect_text(campaign, x.effect, x.level)}" for x in triggers if x.key not in passive
    ]
    if triggers_first:
        keys = {x.key for x in triggers} | {
            x.ability.id for x in sheet.held.values() if x.ability.effect_text
        }
        first += [passive.pop(id) for id in list(passive) if id in keys]
    actions = [each for each in actions_of(sheet).values() if not each.own]
    armed = any(action.is_weapon and (action.item or action.held) for action in actions)
    return CardText(
        entity.name,
        " · ".join([f"{sheet.size} {entity.type}".strip(), *([sheet.race.name] if sheet.race else [])]),
        tuple(fact for fact in facts if fact[1]),
        entity.story,
        (
            *first,
            *(_action(campaign, sheet, x) for x in actions if x.item or x.held or not armed),
            *passive.values(),
        ),
        icon_of(entity),
        tuple((str(stat), stat.text(sheet.apparent(stat).total)) for stat in Stat),
        picture=look_of(campaign, entity),
    )


def base_stat_block(campaign: Campaign, entity: Entity) -> CardText:
    """The card of an entity as it is built: without conditions, and with its base stats."""
    entity = fresh(campaign, entity)
    stats = ((stat, sheet_of(campaign, entity).base(stat).total) for stat in Stat)
    figures = tuple((str(stat), stat.text(value)) for stat, value in stats)
    return replace(stat_block(campaign, entity), figures=figures)


def _range(action: Action) -> str:
    """Nothing where it goes without saying. Handing a friend a potion is no melee."""
    use = action.use
    if use.with_weapon or use.range is Range.SELF:
        return ""
    return "Within reach" if use.range is Range.MELEE and not use.rolled else range_text(use)


def _action(campaign: Campaign, sheet: Sheet, action: Action) -> str:
    level = action.held.level if action.held else None
    damage = payload_of(sheet, action, "").damage_text
    how = (
        "" if action.timing is Timing.ACTION else action.timing,
        _range(action),
        action.use.area,
        cooldown_text(action.ability, level).lower() if action.ability else "",
        charges_text(action.item).removesuffix(".") if action.item else "",
    )
    does = [sentence(only_when_text(campaign, action.use.only_when))] if action.use.only_when else []
    does += [f"{damage} damage."] if damage else []
    for each in action.use.outcomes:
        if not isinstance(each, Damage) or each.on_self:
            does.append(outcome_text(campaign, each, level, area=bool(action.use.area)))
        elif each.only_when:
            does.append(conditional_damage_text(campaign, each, level))
    does += [action.text] if does and action.ability and action.text else []
    manner = ", ".join(filter(None, how))
    return f"{action.name}: {f'{manner}. ' if manner else ''}{' '.join(does) or action.text}".strip()
