"""What a turn holds under the campaign's turn structure, in words."""

from tdgs_desktop.printing.contents import Pair
from tdgs_desktop.rules.combat.costs.paying import STRUCTURES
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.core.time import Pool, Structure
from tdgs_desktop.rules.model.campaign import Campaign
from tdgs_desktop.rules.sheet.sheet import Sheet

_LINES: dict[Structure, dict[str, str]] = {
    Structure.TDGS: {
        "Instant": "Before anyone’s turn.",
        Pool.ACTION: "Attack, use an ability, concentrate or move {move}.",
        Pool.STEP: "1 square, before or after.",
        "Any time": "Interrupts, opportunity attacks.",
    },
    Structure.DICEMOB: {
        Pool.COMBAT: "Anything that harms.",
        Pool.NON_COMBAT: "Move {move}, or any other action.",
        Pool.DEFENSIVE: "Dodge{dodge}, or an Interrupt.",
        Pool.PASSIVE: "Concentrate, switch weapons.",
        "": "Each can pay for one below it.",
    },
    Structure.CLASSIC: {
        Pool.MOVEMENT: "{move}, split at will.",
        Pool.ACTION: "Attack, use an ability, or pay for any other of these.",
        Pool.BONUS: "Instant, or concentrate.",
        Pool.OTHER: "Switch weapons, interact.",
        Pool.REACTION: "Interrupt, opportunity attack.",
    },
}


def turn_text(campaign: Campaign, sheet: Sheet | None) -> list[Pair]:
    """Each part of a turn and what it pays for, with the figures of `sheet` if there is one."""
    structure = STRUCTURES[campaign.settings.structure]
    pools: dict[str, int] = (
        {str(pool): count for pool, count in structure.pools(sheet).items()} if sheet else {}
    )
    pools.pop(Pool.MOVEMENT, None)  # It counts squares, and not actions.
    move = f"{sheet.apparent(Stat.MOV).total if sheet else 'MOV'}\xa0squares"
    dodge = f" (+{structure.dodge(sheet)})" if sheet else ""
    return [
        (part + f" ×{pools.get(part)}" * (pools.get(part, 1) != 1), words.format(move=move, dodge=dodge))
        for part, words in _LINES[campaign.settings.structure].items()
    ]


def order_text(campaign: Campaign) -> str:
    return STRUCTURES[campaign.settings.structure].summary.partition(". ")[0] + "."
