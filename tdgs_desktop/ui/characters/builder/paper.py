"""One page for a character that already exists on paper."""

from dataclasses import replace
from typing import get_args

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.commands.advancement import MAX_XP
from tdgs_desktop.rules.core.stats import Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method
from tdgs_desktop.ui.characters.builder.fields import ChosenEntries, IdentityFields, story_field
from tdgs_desktop.ui.characters.builder.frame import BuilderFrame
from tdgs_desktop.ui.characters.builder.planner import EntryField
from tdgs_desktop.ui.characters.parts import race_options, size_choice
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import label, narrow_choice
from tdgs_desktop.ui.widgets.layouts import captioned, card, column, row, scrolling
from tdgs_desktop.ui.widgets.number_fields import Number

_ADVICE = (
    "Type the base stats as they are written: with class bonuses, without gear. What the race, the classes "
    "and the gear grant is filled in for you; list an ability only if it is extra, or at a higher level."
)


class PaperBuilder(BuilderFrame):
    def __init__(self, session: Session) -> None:
        super().__init__(session, CharacterPlan(method=Method.TYPE, from_paper=True))
        planner = self.planner
        identity, self._race = IdentityFields(planner), planner.bind_field(narrow_choice("Race"), "race_id")
        size = planner.bind_field(size_choice(), "size")
        xp = planner.bind_field(Number("XP still to spend", 0, MAX_XP), "xp")
        hp = Number("Current HP", -1, 99_999)
        hp.setSpecialValueText("Full")
        planner.bind(
            hp, lambda x: -1 if x.hp is None else x.hp, lambda x, n: replace(x, hp=None if n < 0 else n)
        )
        stats = {x: planner.bind_stat(Number(x.full_name, *x.limits), "typed", x) for x in Stat}
        self._lists = [ChosenEntries(planner, field) for field in get_args(EntryField)]
        others = (self._race, size, hp, xp, planner.bind_field(Number("Coin", 0, MAX_COIN), "purse"))
        body = column(
            label("Copy from paper", "title"),
            label(_ADVICE, "muted", wrap=True),
            identity,
            row(*((captioned(each.accessibleName(), each), 1) for each in others)),
            row(*((captioned(stat, field), 1) for stat, field in stats.items())),
            (row(*((each, 1) for each in self._lists), gap=20), 3),
            (captioned("Story", story_field(planner)), 1),
            gap=10,
        )
        self.lay_out((card("", scrolling(body)), 1))
        self.setFocusProxy(identity)

    def show_plan(self) -> None:
        super().show_plan()
        self._race.offer(race_options(self.campaign))
        for each in self._lists:
            each.show_plan(self.planner.plan)
