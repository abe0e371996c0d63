"""Two versions of a record side by side, in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from tdgs_desktop.exchange.importing.proposal import Proposal
from tdgs_desktop.exchange.pack import HOUSE_RULES
from tdgs_desktop.rules.core.records import Record
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.words import counted
from tdgs_desktop.rules.model.battle_map import BattleMap
from tdgs_desktop.rules.model.campaign import Campaign, Settings
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Entry, RollTable
from tdgs_desktop.rules.model.use import Use
from tdgs_desktop.rules.sheet.prerequisites import prerequisite_text
from tdgs_desktop.rules.sheet.requirements import only_when_text
from tdgs_desktop.rules.sheet.sheet import trial_sheet
from tdgs_desktop.rules.sheet.status import condition_text
from tdgs_desktop.rules.views.wording.cards import gain_text
from tdgs_desktop.rules.views.wording.parts import effect_text, outcome_text
from tdgs_desktop.rules.views.wording.roll_tables import row_lines

Facts = dict[str, str]
_NOT_SHOWN = ("id", "origin", "exchanged", "roster", "kind")
_LABELS = {
    "effect_text": "Effect text", "race_id": "Race", "portrait_id": "Portrait", "picture_id": "Picture",
    "goal_id": "Goal",
    "hp": "HP", "purse": "Coin", "xp_percent": "XP awards, percent", "structure": "Turn structure",
    "starting_xp": "Starting XP",
    "spent": "Uses and charges spent", "drained": "Pools drained", "confirmed": "Confirmed by the GM",
    "minimum_through_pools": "1 damage gets through pools", "price_by_new_value": "Stats priced by new value",
}  # fmt: skip


class Difference(NamedTuple):
    label: str
    ours: str
    theirs: str
    result: str


def differences(proposal: Proposal) -> list[Difference]:
    versions = (proposal.ours, proposal.theirs, proposal.result)
    rows: list[Difference] = []
    for name in HOUSE_RULES if isinstance(proposal.theirs, Settings) else vars(proposal.theirs):
        if name not in _NOT_SHOWN:
            ours, theirs, result = (_facts(proposal.context, each, name) if each else {} for each in versions)
            found = (
                Difference(x, ours.get(x, ""), theirs.get(x, ""), result.get(x, "")) for x in ours | theirs
            )
            rows += (each for each in found if each.ours != each.theirs)
    return rows or (list(_raw_differences(proposal)) if proposal.ours else [])


def _raw_differences(proposal: Proposal) -> Iterator[Difference]:
    """The differing fields themselves, for a clash in which both versions read the same in words."""
    for name, value in vars(proposal.theirs).items():
        if name not in _NOT_SHOWN and value != getattr(proposal.ours, name):
            versions = (proposal.ours, proposal.theirs, proposal.result)
            yield Difference(
                _label(name), *(_in_words(proposal.context, getattr(x, name, "")) for x in versions)
            )


def _label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def _facts(campaign: Campaign, record: Record, name: str) -> Facts:
    value = getattr(record, name)
    special = _special(campaign, record, name, value)
    return {_label(name): _in_words(campaign, value)} if special is None else special


def _special(campaign: Campaign, record: Record, name: str, value: Any) -> Facts | None:
    if isinstance(record, BattleMap):
        return _of_map(record, name)
    if name == "portrait_id":
        return {_label(name): f"Picture {value[:6]}" if value else ""}
    if isinstance(record, Entity):
        return _of_entity(campaign, record, name)
    if isinstance(value, Use):
        outcomes = "\n".join(outcome_text(campaign, each) for each in value.outcomes)
        return {f"Use: {_label(x).lower()}": _in_words(campaign, v) for x, v in vars(value).items()} | {
            "Use: outcomes": outcomes,
            "Use: only when": only_when_text(campaign, value.only_when).removeprefix("only when "),
        }
    if isinstance(record, Ability) and name == "prerequisites":
        return {"Prerequisites": "\n".join(prerequisite_text(campaign, record, each) for each in value)}
    if isinstance(record, CharacterClass) and name == "table":
        return {f"Level {gain.level}": gain_text(campaign, gain) or "nothing" for gain in value}
    if isinstance(record, RollTable) and name == "rows":
        return {"Rows": "\n".join(row_lines(campaign, record))}
    if isinstance(record, Entry) and name == "effects":
        return {"Effects": "\n".join(effect_text(campaign, each) for each in value)}
    return None


def _of_map(battle_map: BattleMap, name: str) -> Facts:
    if name == "width":
        return {"Size": f"{battle_map.width} × {battle_map.height} squares"}
    if name == "picture_id" and battle_map.picture_id:
        return {"Picture": f"{battle_map.pixels_per_square:g} pixels to a square"}
    if name == "walls":
        return {f"{kind}s": str(count) for kind, count in Counter(x.kind for x in battle_map.walls).items()}
    if name == "patches" and battle_map.patches:
        return {"Terrain": counted(sum(len(each.squares) for each in battle_map.patches), "square")}
    return {}


def _of_entity(campaign: Campaign, entity: Entity, name: str) -> Facts | None:
    def called(id: str) -> str:
        return campaign.library[id].name

    rows: list[tuple[str, str]] = []
    if name == "stats":
        sheet = trial_sheet(campaign, entity)
        return {stat.value: str(sheet.base(stat).total) for stat in Stat}
    if name == "conditions":
        return {"Conditions": "\n".join(condition_text(campaign, each) for each in entity.conditions)}
    if name == "classes":
        rows = [(f"Class: {called(each.class_id)}", f"Level {each.level}") for each in entity.classes]
    elif name == "learned":
        for learned in entity.learned:
            ability = campaign.entry(Ability, learned.ability_id)
            level = f"Level {learned.level}" if ability.type == "Skill" else "Known"
            rows.append((f"{ability.type}: {ability.name}", level + ", with a waiver" * bool(learned.waived)))
    elif name == "possessions":
        for each in entity.possessions:
            state = (
                f"×{each.quantity}",
                "equipped" * each.equipped,
                "identified" * each.identified,
                "packed" * bool(each.container_id),
                each.note,
            )
            rows.append(
                (
                    f"Item: {called(each.item_id) if each.item_id else each.name}",
                    ", ".join(filter(None, state)),
                )
            )
    elif name in ("spent", "drained"):
        items = {each.id: each.item_id or each.name for each in entity.possessions}
        counts = {items.get(id, id): count for id, count in getattr(entity, name).items()}
        return {_label(name): _in_words(campaign, counts)}
    elif name == "ledger":
        rows = [("XP", str(entity.xp)), *((f"XP: {x.reason}", f"{x.amount:+}") for x in entity.ledger)]
    else:
        return None
    seen: Counter[str] = Counter()
    facts = {}
    for label, text in rows:
        seen[label] += 1
        facts[label + f" ({seen[label]})" * (seen[label] > 1)] = text
    return facts


def _in_words(campaign: Campaign, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str):
        return found.name if (found := campaign.find(value)) else str(value).strip()
    if isinstance(value, dict):
        return ", ".join(
            f"{_in_words(campaign, key)} {_in_words(campaign, each)}" for key, each in value.items()
        )
    if isinstance(value, tuple):
        return ("\n" if value and is_dataclass(value[0]) else ", ").join(
            _in_words(campaign, x) for x in value
        )
    if is_dataclass(value):
        parts = ((x.name, getattr(value, x.name)) for x in fields(value) if x.name != "id")
        return ", ".join(
            f"{_label(name).lower()} {_in_words(campaign, part)}" for name, part in parts if part
        )
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
