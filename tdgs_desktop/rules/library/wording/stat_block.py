"""A creature or character as a card."""

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.deeds import Deed, blow_of, deeds_of
from tdgs_desktop.rules.characters.defences import deflection, pools
from tdgs_desktop.rules.characters.entity import Entity, Roster
from tdgs_desktop.rules.characters.sheet import Sheet, sheet_of
from tdgs_desktop.rules.library.entries import AbilityType
from tdgs_desktop.rules.library.outcomes import Damage
from tdgs_desktop.rules.library.use import Range
from tdgs_desktop.rules.library.wording.cards import Card, cooldown_text, summary_of
from tdgs_desktop.rules.library.wording.uses import outcome_text, range_text
from tdgs_desktop.rules.stats import Stat
from tdgs_desktop.rules.sums import signed
from tdgs_desktop.rules.time import Timing


def stat_block(campaign: Campaign, entity: Entity) -> Card:
    sheet = sheet_of(campaign, entity)
    deflects = deflection(sheet, entity).total
    armour = [f"{deflects}% deflection"] * bool(deflects) + [f"pool {x.size}" for x in pools(sheet, entity)]
    gear = [(item or each).name + f" ×{each.quantity}" * (each.quantity > 1) for each, item in sheet.gear]
    facts = (
        ("HP", f"{sheet.max_hp.total}, knocked out at {sheet.knockout.total}"),
        ("Defence", ", ".join([f"REF {sheet.effective(Stat.REF, None, defending=True).total}", *armour])),
        ("Power tier", str(sheet.apparent_tier.total)),
        ("Classes", ", ".join(f"{each.name} {level}" for each, level in sheet.classes)),
        ("Gear", ", ".join(gear)),
    )
    passive = [
        f"{held.ability.name}{f' {held.level}' * (held.ability.type is AbilityType.SKILL)}: "
        + summary_of(campaign, held.ability, held.level)
        for held in sheet.held.values()
        if held.ability.timing is Timing.PASSIVE
    ]
    deeds = list(deeds_of(sheet).values())
    armed = any(deed.is_weapon and (deed.item or deed.held) for deed in deeds)
    return Card(
        entity.name,
        " · ".join([f"{sheet.size} {entity.type}".strip(), *([sheet.race.name] if sheet.race else [])]),
        tuple(fact for fact in facts if fact[1]),
        entity.story,
        (*(_deed(campaign, sheet, x) for x in deeds if x.item or x.held or not armed), *passive),
        "person" if entity.roster is Roster.CHARACTER else "creature",
        tuple(
            (str(stat), (signed if stat is Stat.LUK else str)(sheet.apparent(stat).total)) for stat in Stat
        ),
    )


def _deed(campaign: Campaign, sheet: Sheet, deed: Deed) -> str:
    level = deed.held.level if deed.held else None
    damage = blow_of(sheet, deed, "").damage_text
    how = (
        "" if deed.timing is Timing.ACTION else deed.timing,
        "" if deed.use.with_weapon or deed.use.range is Range.SELF else range_text(deed.use),
        deed.use.area,
        cooldown_text(deed.ability, level).lower() if deed.ability else "",
    )
    does = [f"{damage} damage."] if damage else []
    does += [outcome_text(campaign, x, level) for x in deed.use.outcomes if not isinstance(x, Damage)]
    manner = ", ".join(filter(None, how))
    return f"{deed.name}: {f'{manner}. ' if manner else ''}{' '.join(does) or deed.text}".strip()
