"""Fills in a sheet from the rules. It works out no number of its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tdgs_desktop.exchange.characters.typed_figures import PURSE, XP
from tdgs_desktop.printing.ability_text import (
    action_note,
    conditions_explained,
    held_ability_texts,
    item_note,
    known_actions,
    stats_by_band,
)
from tdgs_desktop.printing.contents import (
    ActionFigures,
    Attack,
    Defence,
    Detail,
    Gear,
    Health,
    Pair,
    SheetContents,
    StatFigures,
    UseBoxes,
)
from tdgs_desktop.printing.turn_text import order_text, turn_text
from tdgs_desktop.rules.battlefield.position import EXTENDED_PENALTY, extended_from, farthest
from tdgs_desktop.rules.characters.charges import charges_left
from tdgs_desktop.rules.characters.cooldowns import uses_left, uses_of
from tdgs_desktop.rules.core.base_actions import BaseAction
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.resolution import needed_face
from tdgs_desktop.rules.core.stats import MAX_LUCK, MAX_STAT, Stat
from tdgs_desktop.rules.core.sums import Sum, signed
from tdgs_desktop.rules.core.time import Cooldown, Timing
from tdgs_desktop.rules.core.words import with_count
from tdgs_desktop.rules.model.campaign import Campaign, by_name
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Condition, Item, humanoid_slots
from tdgs_desktop.rules.model.outcomes import Cure, Inflict
from tdgs_desktop.rules.model.use import Range
from tdgs_desktop.rules.sheet import defences
from tdgs_desktop.rules.sheet.actions import (
    UNARMED,
    Action,
    acting_stat,
    actions_in_play,
    actions_of,
    hit_bonus,
    payload_of,
)
from tdgs_desktop.rules.sheet.looks import ConditionIcon, look_of
from tdgs_desktop.rules.sheet.sheet import Sheet, sheet_of
from tdgs_desktop.rules.sheet.status import condition_text
from tdgs_desktop.rules.views.growing.goal import goal_plan
from tdgs_desktop.rules.views.wording import range_text

_NO_ROLL = "–"
_MOST_CONDITIONS = 14
_DEFENCES = {
    "attacks": {"melee": BaseAction.MELEE, "ranged": BaseAction.RANGED},
    "spells": {"arcane": BaseAction.CAST_ARCANE, "divine": BaseAction.CAST_DIVINE},
}


def contents_of(campaign: Campaign, entity: Entity) -> SheetContents:
    sheet = sheet_of(campaign, entity)
    tier, base_tier = sheet.apparent_tier.total, sheet.base_tier.total
    tiers = f"{tier}" + f" (base {base_tier})" * (base_tier != tier)
    actions = [_action(sheet, each) for each in actions_in_play(campaign.settings)]
    actions += (_own_action(sheet, each) for each in actions_of(sheet).values() if each.own)
    resistances, slots = tuple(_resistances(sheet)), list(_slots(sheet))
    guards, bare = list(_defences(sheet)), {stat.value: sheet.apparent(stat).total for stat in Stat}
    plain_actions = {_named(sheet.apparent(stat)) for stat in Stat} | {_NO_ROLL}
    return SheetContents(
        name=entity.name,
        subtitle=_subtitle(sheet, entity),
        tier=str(tier),
        player=entity.player,
        details=_details(tiers, entity),
        stats=[_stat(sheet, stat) for stat in Stat],
        health=Health(entity.hp, sheet.max_hp.total, sheet.knockout.total),
        defences=guards,
        each_defence=tuple(_defence(sheet, *x) for kinds in _DEFENCES.values() for x in kinds.items()),
        deflection=defences.deflection(sheet, entity).total,
        notable_defences=tuple(each for each in guards if each.total != bare.get(each.stat)),
        actions=actions,
        notable_actions=tuple(each for each in actions if each.yours not in plain_actions),
        attacks=[attack_of(campaign, sheet, each) for each in known_actions(sheet) if _is_aimed(each)],
        cooldowns=list(_cooldowns(sheet, entity)),
        slots=[each for each in slots if each[1]],
        empty_slots=tuple(label for label, worn in slots if not worn),
        turn=turn_text(campaign, sheet),
        order=order_text(campaign),
        usual_conditions=_usual_conditions(campaign, {each.condition_id for each in entity.conditions}),
        look=look_of(campaign, entity),
        streak=entity.streak,
        resistances=resistances,
        load=f"load {_weight(sheet.load)} of {sheet.capacity.total:,} WU" + ", encumbered" * sheet.encumbered,
        luck=_luck(sheet.luck),
        pools=tuple(
            UseBoxes(
                each.source,
                f"pool {each.size}" + ", recharges" * each.recharges,
                each.size,
                each.size - each.left,
            )
            for each in defences.pools(sheet, entity)
        ),
        conditions=tuple(_conditions(campaign, entity)),
        reminders=(*_reminders(sheet), *_goal(campaign, entity)),
        abilities=tuple(held_ability_texts(campaign, entity)),
        glossary=tuple(conditions_explained(campaign, entity)),
        gear=tuple(_gear(campaign, sheet)),
        prose=tuple(
            each for each in (("Story", entity.story.strip()), ("Notes", entity.notes.strip())) if each[1]
        ),
    )


def blank_contents(campaign: Campaign) -> SheetContents:
    return SheetContents(
        details=_details("", None),
        stats=[StatFigures(stat) for stat in Stat],
        defences=[Defence(each) for each in _DEFENCES],
        actions=[
            ActionFigures(each, f"{each.pairing.yours} ____", each.pairing.theirs or "")
            for each in actions_in_play(campaign.settings)
        ]
        + [
            ActionFigures(x.name, f"{x.use.yours} ____" if x.use.rolled else _NO_ROLL, x.use.theirs or "")
            for x in campaign.entries(Ability)
            if x.base_action
        ],
        attacks=[Attack()] * 9,
        cooldowns=[UseBoxes()] * 8,
        turn=turn_text(campaign, None),
        order=order_text(campaign),
        usual_conditions=_usual_conditions(campaign, set()),
        slots=[(with_count(*each), "") for each in humanoid_slots().items()],
        load="load ______ of ______ WU",
    )


def _details(tiers: str, entity: Entity | None) -> list[Detail]:
    xp, purse = (entity.xp, entity.purse) if entity else (None, None)
    return [
        Detail("Power tier", tiers),
        Detail("Experience", f"{xp:,} XP" if entity else "", XP, xp),
        Detail("Purse", f"{purse:,}" if entity else "", PURSE, purse),
    ]


def _stat(sheet: Sheet, stat: Stat) -> StatFigures:
    apparent = sheet.apparent(stat).total
    return StatFigures(stat, stat.text(apparent), stat.text(sheet.base(stat).total), apparent)


def _subtitle(sheet: Sheet, entity: Entity) -> str:
    return " · ".join(filter(None, (sheet.title, sheet.size, "" if entity.is_player else entity.type)))


def _conditions(campaign: Campaign, entity: Entity) -> Iterator[str]:
    if entity.down:
        yield "Dead" if entity.dead else "Knocked out"
    yield from (condition_text(campaign, each) for each in entity.conditions)
    yield from (f"Concentrating on {each.name}" for each in entity.concentrations)


def _usual_conditions(campaign: Campaign, had: set[Id]) -> list[ConditionIcon]:
    """The harmful conditions that anyone can cause, then those that most entries cause or cure."""
    uses = (x.use for x in campaign.library.values() if isinstance(x, Ability | Item) and x.use)
    causes = Counter(x.condition_id for use in uses for x in use.outcomes if isinstance(x, Inflict | Cure))
    harmful = (each for each in campaign.entries(Condition) if not each.buff and each.id not in had)
    usual = sorted(harmful, key=lambda each: (not each.role, -causes[each.id]))[:_MOST_CONDITIONS]
    return [ConditionIcon(each.name, each.emblem) for each in by_name(usual)]


def _luck(luck: int) -> str:
    if luck > 0:
        again = " Roll a 1 again, once." if luck == MAX_LUCK else ""
        return f"With Luck {signed(luck)}, so does a natural {needed_face(-MAX_STAT, luck)} or more.{again}"
    return (
        f"With Luck {signed(luck)}, you also need a natural {needed_face(MAX_STAT, luck)} or more."
        if luck
        else ""
    )


def _action(sheet: Sheet, action: BaseAction) -> ActionFigures:
    bonus = Sum("", sheet.roll_bonuses(action)).total
    return _rolled_action(action, sheet.for_action(action), bonus, action.pairing.theirs)


def _own_action(sheet: Sheet, action: Action) -> ActionFigures:
    if not action.use.rolled:
        return ActionFigures(action.name, _NO_ROLL, "")
    bonus = hit_bonus(sheet, action).total
    return _rolled_action(action.name, acting_stat(sheet, action), bonus, action.use.theirs)


def _rolled_action(name: str, stat: Sum, bonus: int, theirs: Stat | None) -> ActionFigures:
    yours = _named(stat) + f" {signed(bonus)}" * bool(bonus)
    return ActionFigures(name, yours, theirs or "", stat.total + bonus)


def _defence(sheet: Sheet, against: str, action: BaseAction) -> Defence:
    stat = action.pairing.theirs
    assert stat
    total = sheet.effective(stat, action, defending=True).total
    return Defence(against, stat, stat.text(total), total)


def _defences(sheet: Sheet) -> Iterator[Defence]:
    for both, attacks in _DEFENCES.items():
        one, other = (_defence(sheet, *each) for each in attacks.items())
        alike = (one.stat, one.total) == (other.stat, other.total)
        yield from [one._replace(against=both)] if alike else (one, other)


def _resistances(sheet: Sheet) -> Iterator[Pair]:
    for kind in defences.damage_types(sheet):
        if absorbed := defences.absorption(sheet, kind):
            yield kind, f"absorbs {absorbed}%"
        elif defences.immune(sheet, kind):
            yield kind, "immune"
        elif percent := defences.resistance(sheet, kind).total:
            yield kind, f"resists {percent}%" if percent > 0 else f"takes +{-percent}%"


def _is_aimed(action: Action) -> bool:
    return bool(action.parts) or (not action.own and (action.use.rolled or action.is_spell))


def attack_of(campaign: Campaign, sheet: Sheet, action: Action) -> Attack:
    use, stat = action.use, acting_stat(sheet, action)
    far = extended_from(sheet, use) if use.rolled else None
    return Attack(
        action.name,
        _named(stat) if use.yours else "",
        signed(hit_bonus(sheet, action).total) if use.rolled else "",
        use.theirs or "" if use.rolled else "",
        range_text(replace(use, with_weapon=False)),
        payload_of(sheet, action, "").damage_text,
        " ".join(filter(None, (*stats_by_band(sheet, action), action_note(campaign, action)))),
        action.ability.id if action.ability else "",
        action.key == UNARMED.key,
        "Self" if use.range is Range.SELF else str(farthest(use, sheet.size) or "Any"),
        f"({signed(EXTENDED_PENALTY)}\xa0past\xa0{far - 1})" if far else "",
    )


def _cooldowns(sheet: Sheet, entity: Entity) -> Iterator[UseBoxes]:
    for held in (sheet.base_actions | sheet.held).values():
        if uses := uses_of(held):
            note = f"{held.ability.timing}, " * (held.ability.timing is not Timing.ACTION)
            note += f"each\xa0{held.ability.cooldown.lower()}"
            yield UseBoxes(held.ability.name, note, uses, uses - (uses_left(entity, held) or 0))
    for each, item in sheet.gear:
        if item and item.charges and not each.unidentified(item):
            note = "charges" + f", each\xa0{item.recharge.lower()}" * (item.recharge is not Cooldown.NONE)
            gone = item.charges - charges_left(entity, each, item)
            yield UseBoxes(item.name, note, item.charges * each.quantity, gone)


def _slots(sheet: Sheet) -> Iterator[Pair]:
    worn = [item for each, item in sheet.gear if item and each.equipped]
    for slot in sheet.slots | {slot: 0 for item in worn for slot in item.slots if slot not in sheet.slots}:
        yield with_count(slot, sheet.slots.get(slot, 1)), ", ".join(x.name for x in worn if slot in x.slots)


def _reminders(sheet: Sheet) -> Iterator[Pair]:
    """The names of abilities and consumables. The later pages have them in full."""
    held = sorted(sheet.held.values(), key=lambda each: each.ability.name.casefold())
    skills = [f"{x.ability.name}\xa0{x.level}" for x in held if x.ability.type is AbilityType.SKILL]
    traits = [x.ability.name for x in held if x.ability.type is AbilityType.TRAIT]
    spells = [
        x.ability.name
        for x in held
        if x.ability.type is AbilityType.SPELL and x.ability.timing is Timing.PASSIVE
    ]
    to_use = [f"{item.name} ×{each.quantity}" for each, item in sheet.gear if item and item.consumable]
    for label, names in (("Skills", skills), ("Traits", traits), ("Spells", spells), ("To use up", to_use)):
        if names:
            yield label, ", ".join(names)


def _goal(campaign: Campaign, entity: Entity) -> Iterator[Pair]:
    if entity.goal_id:
        goal = campaign.entry(Ability, entity.goal_id)
        plan = goal_plan(campaign, entity, goal)
        if plan.steps:
            to_pay = f", for {plan.xp:,} XP in all" * bool(plan.xp)
            yield "Goal", f"{goal.name}{to_pay}. Next: {plan.steps[0][0].text}."


def _gear(campaign: Campaign, sheet: Sheet) -> Iterator[Gear]:
    names = {each.id: (item or each).name for each, item in sheet.gear}
    for each, item in sorted(sheet.gear, key=lambda pair: (not pair[0].equipped, pair[0].container_id or "")):
        packed = f"In {names[each.container_id]}" if each.container_id in names else "Carried"
        about = item_note(campaign, item) if item and not each.unidentified(item) else ""
        note = " ".join(filter(None, (about, each.note)))
        weight = _weight((item or each).weight * each.quantity)
        yield Gear(names[each.id], "Equipped" if each.equipped else packed, each.quantity, weight, note)


def _named(total: Sum) -> str:
    return f"{total.label} {total.total}"


def _weight(weight: float) -> str:
    return f"{weight:,.3f}".rstrip("0").rstrip(".")
