"""The fields of the parts that hold others (zones, auras and triggers), and so the whole lists of kinds."""

from dataclasses import replace
from functools import partial
from typing import Any

from tdgs_desktop.rules.model import outcomes as out
from tdgs_desktop.rules.model.parts import Aura, Catches, LeaveZone, Moment, Whenever
from tdgs_desktop.rules.validation.placement import HIT_MOMENTS
from tdgs_desktop.ui.library.fields import effects, outcomes
from tdgs_desktop.ui.library.fields.requirements import ONLY_WHEN, conditional
from tdgs_desktop.ui.library.form.chips import ActionsInput
from tdgs_desktop.ui.library.form.control import Field
from tdgs_desktop.ui.library.form.parts import PartKind, PartsInput, parts_field


def _for_the_bearer(kind: Any, _: Any) -> Any:
    return kind(on_self=True)


_RADIUS = Field("radius", "Radius (squares)")
_CATCHES = Field("catches", "Affects", offers=lambda catches, _: catches is not Catches.CHOSEN)
_INSIDE = (
    parts_field("effects", "Add effect inside", effects.KINDS, "While someone is in it."),
    parts_field("outcomes", "Add outcome on entering", outcomes.KINDS, "Or on starting a turn there."),
)
_ZONE = PartKind(
    LeaveZone,
    "Leave a zone",
    [
        (
            replace(
                _RADIUS,
                when_inside=lambda zone, holders: zone.on_self or not getattr(holders[-1], "area", ""),
            ),
            outcomes.LASTS,
            _CATCHES,
            Field("terrain", "Ground", blank="Unchanged"),
            replace(outcomes.RARE_WHO, label="Centred on"),
            Field("light", "Light", blank="Unchanged", rare=True),
        ),
        *_INSIDE,
    ],
)
OUTCOME_KINDS = (*outcomes.KINDS, conditional(_ZONE))

_WELCOME = (out.Heal, out.Cure, out.Bestow, out.Summon)  # Seldom meant for whoever set a trigger off.
_TRIGGERED = tuple(
    replace(each, new=partial(_for_the_bearer, each.kind)) if each.kind in _WELCOME else each
    for each in OUTCOME_KINDS
)


class _TriggeredInput(PartsInput):
    def new_part(self, kind: PartKind) -> Any:
        """A condition that comes with low HP is usually a second phase, and so the bearer's own."""
        if kind.kind is out.Inflict and self.context.form.value.moment is Moment.UNDER_HP:
            return out.Inflict(on_self=True)
        return super().new_part(kind)


_AURA = PartKind(Aura, "Aura", [(_RADIUS, _CATCHES), ONLY_WHEN, *_INSIDE])
_WHENEVER = PartKind(
    Whenever,
    "Whenever…",
    [
        (
            Field("moment", "Moment"),
            Field("percent", "Share of HP (%)", lambda part, _: part.moment is Moment.UNDER_HP),
            Field("cooldown", "Cooldown", tip="With Scene, it fires once a fight."),
            Field("asks", "Asks first"),
        ),
        Field(
            "actions",
            "Hit by means of",
            lambda part, _: part.moment in HIT_MOMENTS,
            "Any action",
            control=ActionsInput,
        ),
        ONLY_WHEN,
        Field(
            "outcomes",
            "Add what happens",
            blank="It costs no action.",
            control=partial(_TriggeredInput, kinds=_TRIGGERED),
        ),
    ],
)
EFFECT_KINDS = (*effects.KINDS, _AURA, _WHENEVER)
