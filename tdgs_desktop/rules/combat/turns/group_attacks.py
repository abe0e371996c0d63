"""Who of a group attacks in one gesture, and at whom."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.battlefield.perception import is_hidden_from
from tdgs_desktop.rules.battlefield.position import farthest
from tdgs_desktop.rules.combat.actions.availability import availability
from tdgs_desktop.rules.combat.actions.options import option_for
from tdgs_desktop.rules.combat.costs.structure import ActionKind
from tdgs_desktop.rules.combat.movement.routes import route_to
from tdgs_desktop.rules.combat.turns.acting import act, objections, require_nothing_pending
from tdgs_desktop.rules.combat.turns.closing_in import close_in
from tdgs_desktop.rules.combat.turns.moving import allowance, move, opportunists, traded_for_move
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.engine.encounters import open_fight
from tdgs_desktop.rules.grid.areas import MAX_EXTENT
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.encounter import Combatant

MOST_TRIED = 6


def attackers(fight: Fight, actor_ids: Sequence[Id], action_key: str) -> Sequence[Id]:
    """Those who have the weapon. Any other kind of action is the first one's alone."""
    found = ((id, option_for(fight, fight.combatant(id), action_key)) for id in actor_ids[1:])
    return [actor_ids[0], *(id for id, option in found if option and option.action.is_weapon)]


def those_able(fight: Fight, group: Sequence[Declaration], kind: ActionKind | None) -> Sequence[Declaration]:
    """Those with no rule against them. If there are none, the first, so that its reasons are given."""
    able = [each for each in group if len(group) > 1 and not objections(fight, each, kind)]
    return able or group[:1]


def attack_nearest(draft: Draft, encounter_id: Id, group: Sequence[Declaration]) -> None:
    """Those with no enemy in reach close in. Then all who can attack the nearest."""
    fight, before = open_fight(draft, encounter_id), draft.campaign
    require_nothing_pending(fight)

    def gap(declaration: Declaration) -> int:
        actor = fight.combatant(declaration.actor_id)
        return min((fight.distance(actor, each) or 0 for each in _enemies(fight, actor)), default=0)

    def same_turn() -> bool:
        now = draft.campaign.encounters[encounter_id]
        return (now.round, now.active) == (fight.encounter.round, fight.encounter.active)

    for each in sorted(group, key=gap):  # The front rank first, to make room.
        if same_turn():
            _close_in(draft, open_fight(draft, encounter_id), each)
    if aimed := each_at_nearest(open_fight(draft, encounter_id), group) if same_turn() else []:
        act(draft, *aimed)
    elif draft.campaign is before:
        raise Refusal("None of them can reach an enemy with that.")


def _close_in(draft: Draft, fight: Fight, declaration: Declaration) -> None:
    """Moves one towards the nearest enemy, unless that would cost more than a move or invite an attack."""
    actor = fight.combatant(declaration.actor_id)
    option = option_for(fight, actor, declaration.action_key)
    if not option or availability(fight, actor, option).problems or each_at_nearest(fight, [declaration]):
        return
    reach = farthest(option.action.use, fight.sheet(actor).size) or MAX_EXTENT
    seen = [each for each in _enemies(fight, actor) if not is_hidden_from(each, actor)]
    square = close_in(fight, actor, seen, reach)
    route = route_to(fight, actor, square, allowance(fight, actor)) if square else None
    if (
        square
        and route
        and not (traded_for_move(fight, actor, route.cost) or opportunists(fight, actor, route))
    ):
        with suppress(Refusal):  # Such as by fear of that enemy. The others still go.
            move(draft, actor.id, square)


def _enemies(fight: Fight, actor: Combatant) -> list[Combatant]:
    return [x for x in fight.fighting if x.side.hostile_to(actor.side) and not fight.entity(x).down]


def each_at_nearest(fight: Fight, declarations: Sequence[Declaration]) -> list[Declaration]:
    """Aims each at the nearest standing enemy that it can attack, sharing out ties. The rest wait."""
    aimed: list[Declaration] = []
    load: Counter[Id] = Counter()
    for declaration in declarations:
        actor = fight.combatant(declaration.actor_id)
        here = fight.footprint(actor)
        ranked = sorted(
            (
                here.gap(there) if here and (there := fight.footprint(each)) else 0,
                load[each.id],
                number,
                each.id,
            )
            for number, each in enumerate(_enemies(fight, actor))
        )
        for *_, id in ranked[:MOST_TRIED]:
            candidate = replace(declaration, aim=replace(declaration.aim, targets=(id,), square=None))
            if not objections(fight, candidate):
                aimed.append(candidate)
                load[id] += 1
                break
    return aimed
