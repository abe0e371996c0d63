"""Declaring a deed: the checks, the cost, and then the dice."""

from tdgs_desktop.rules.campaign import Campaign
from tdgs_desktop.rules.characters.cooldowns import spend_use, why_spent
from tdgs_desktop.rules.characters.deeds import deeds_of
from tdgs_desktop.rules.characters.equipment import use_up
from tdgs_desktop.rules.combat.attempt import Attempt
from tdgs_desktop.rules.combat.declaration import Declaration
from tdgs_desktop.rules.combat.fight import Fight, change_encounter, fight_of
from tdgs_desktop.rules.combat.resolving import resolve
from tdgs_desktop.rules.draft import Draft
from tdgs_desktop.rules.refusal import Refusal


def attempt_of(campaign: Campaign, declaration: Declaration) -> Attempt:
    actor = campaign.combatants.need(declaration.actor_id)
    fight = Fight(campaign, actor.encounter_id)
    deed = deeds_of(fight.sheet(actor)).get(declaration.deed_key)
    if deed is None:
        raise Refusal(f"{fight.name(actor)} no longer has that to use.")
    return Attempt(fight, declaration, deed)


def objections(attempt: Attempt) -> list[str]:
    """Every reason against it. The GM may overrule them all."""
    reasons = [f"{attempt.entity.name} is down."] if attempt.entity.down else []
    if attempt.deed.held and (spent := why_spent(attempt.entity, attempt.deed.held)):
        reasons.append(spent)
    return reasons + attempt.problems


def act(draft: Draft, declaration: Declaration) -> None:
    fight = fight_of(draft, declaration.actor_id)
    attempt = attempt_of(draft.campaign, declaration)
    draft.object_to(*objections(attempt))
    deed = attempt.deed
    if deed.held:
        spend_use(draft, attempt.entity.id, deed.held)
    if deed.item and deed.item.consumable and deed.possession_id:
        use_up(draft, attempt.entity.id, deed.possession_id)
    change_encounter(draft, fight.encounter.id, trace=None)
    resolve(draft, [attempt])
