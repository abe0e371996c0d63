"""The text and figures on one party member's card."""

from dataclasses import dataclass

from tdgs_desktop.rules.characters.cooldowns import uses_left
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.sums import Sum
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.sheet.looks import ConditionIcon, Look, condition_icons, look_of
from tdgs_desktop.rules.sheet.sheet import sheet_of


@dataclass(frozen=True)
class Chip:
    text: str
    icon: str
    tone: str
    condition: ConditionIcon | None = None


@dataclass(frozen=True)
class MemberSummary:
    id: Id
    name: str
    subtitle: str
    look: Look
    absent: bool
    hp: int
    max_hp: int
    xp: int
    stats: tuple[Sum, ...]
    chips: tuple[Chip, ...]
    tooltip: tuple[str, ...]

    @classmethod
    def of(cls, campaign: Campaign, entity: Entity) -> "MemberSummary":
        sheet = sheet_of(campaign, entity)
        chips = [Chip("Dead" if entity.dead else "Knocked out", "skull", "bad")] if entity.down else []
        chips += [Chip(x.name, "", "good" if x.buff else "bad", x) for x in condition_icons(campaign, entity)]
        chips += [Chip("Encumbered", "bag", "warning")] * sheet.encumbered
        for held in (sheet.held[id] for id in entity.spent if id in sheet.held):
            if (left := uses_left(entity, held)) is not None:
                text = f"{held.ability.name}: {left} left" if left else f"{held.ability.name} spent"
                chips.append(Chip(text, "clock", "warning"))
        stats = tuple(sheet.apparent(stat) for stat in Stat)
        return cls(
            entity.id,
            entity.name,
            " · ".join(filter(None, (sheet.title, entity.player and f"played by {entity.player}"))),
            look_of(campaign, entity),
            entity.absent,
            entity.hp,
            sheet.max_hp.total,
            entity.xp,
            stats,
            tuple(chips),
            (
                entity.name,
                str(sheet.max_hp),
                *(str(x) for x in stats if len(x.counted) > 1),
                *(chip.text for chip in chips),
                "Double-click for the sheet",
            ),
        )

    @property
    def accessible_text(self) -> str:
        facts = (f"{self.hp} of {self.max_hp} HP", f"{self.xp:,} XP", *(chip.text for chip in self.chips))
        return ", ".join((self.name, *["absent"] * self.absent, *facts))
