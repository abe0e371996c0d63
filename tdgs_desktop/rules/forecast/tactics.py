"""Playing a creature's turn in a forecast. Every choice goes through the real checks and dice."""

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.zones import can_be_ticked, zones_of
from tdgs_desktop.rules.combat.actions.reactions import offers
from tdgs_desktop.rules.combat.turns.acting import answer, decline
from tdgs_desktop.rules.combat.turns.chosen import carry_out
from tdgs_desktop.rules.combat.turns.consequences import apply_consequences
from tdgs_desktop.rules.combat.turns.triggers import answer_prompt, prompted
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import change_encounter, open_fight
from tdgs_desktop.rules.forecast.aiming import CAUGHT_WITHOUT_MAP
from tdgs_desktop.rules.forecast.choosing import choices, reaction, takes_up
from tdgs_desktop.rules.model.declaration import TurnChoice
from tdgs_desktop.rules.model.parts import Aura

TACTICS = (
    "Play what is worth most: an attack, a buff, a hold, a zone, a summons, a bomb or a potion.",
    "Strike first at whoever is most dangerous for the HP that it has left.",
    "Heal those at half their HP or less. The badly hurt fall back behind a healthier ally.",
    "Catch an ally only for a greater gain. Without a map all are in reach, and an area catches two.",
    "With nothing in reach, close in, opening any door that is not locked or secret.",
    "Take the best Interrupt on offer. Leave the fallen alone, and never flee the fight.",
)
MOST_ACTIONS = 10  # In one turn; content with free, unlimited attacks must not hang the forecast.


def play_turn(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    if draft.campaign.encounters[encounter_id].map_id is None:
        _fill_auras(draft, open_fight(draft, encounter_id), combatant_id)
    for _ in range(MOST_ACTIONS):
        if not take_best(draft, encounter_id, combatant_id):
            return
        settle(draft, encounter_id)


def play_instant(draft: Draft, encounter_id: Id, combatant_id: Id) -> None:
    take_best(draft, encounter_id, combatant_id)


def _fill_auras(draft: Draft, fight: Fight, combatant_id: Id) -> None:
    """Ticks who is in a creature's auras, as without a map the GM would: the first two who are standing."""
    if combatant_id not in fight.encounter.members or not fight.sheet(fight.combatant(combatant_id)).effects(
        Aura
    ):
        return
    inside = dict(fight.encounter.inside)
    for zone in zones_of(fight):
        if zone.maker and zone.maker.id == combatant_id and isinstance(zone.rules, Aura):
            able = (
                x.id for x in fight.fighting if can_be_ticked(fight, zone, x) and not fight.entity(x).down
            )
            inside[zone.key] = tuple(able)[:CAUGHT_WITHOUT_MAP]
    if inside != fight.encounter.inside:
        change_encounter(draft, fight.encounter.id, inside=inside)
        apply_consequences(draft, fight.encounter.id)


def take_best(draft: Draft, encounter_id: Id, combatant_id: Id) -> TurnChoice | None:
    """Carries out the best choice that the rules allow, and returns it."""
    fight = open_fight(draft, encounter_id)
    if combatant_id not in fight.encounter.members:  # A summoned creature may leave in mid-turn.
        return None
    for choice in choices(fight, fight.combatant(combatant_id)):
        try:
            carry_out(draft, choice)
        except Refusal:
            draft.campaign = fight.campaign
        else:
            return choice
    return None


def settle(draft: Draft, encounter_id: Id) -> None:
    """Answers whatever is waiting: reactions, and triggers that ask first."""
    while draft.campaign.encounters[encounter_id].pending:
        fight = open_fight(draft, encounter_id)
        if offer := reaction(fight, offers(fight)):
            answer(draft, offer)
        else:
            decline(draft, encounter_id)
    fight = open_fight(draft, encounter_id)
    for entity_id in prompted(fight):
        combatant = fight.by_entity[entity_id]
        for each in fight.entity(combatant).prompts:
            fires = takes_up(open_fight(draft, encounter_id), combatant, each)
            answer_prompt(draft, encounter_id, combatant.entity_id, each.key, fires=fires)
            apply_consequences(draft, encounter_id)
