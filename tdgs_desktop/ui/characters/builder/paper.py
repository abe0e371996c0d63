"""One page for a character that already exists on paper."""

from functools import partial

from tdgs_desktop.rules.core.scaling import MAX_LEVEL
from tdgs_desktop.rules.core.stats import Size, Stat
from tdgs_desktop.rules.creation.plan import CharacterPlan, Method
from tdgs_desktop.rules.model.entries import Ability, CharacterClass, Race
from tdgs_desktop.rules.validation.limits import MAX_CLASS_LEVEL
from tdgs_desktop.ui.characters.builder.fields import Identity, Story, Tally, item_tally, purse_field
from tdgs_desktop.ui.characters.builder.frame import BuilderFrame
from tdgs_desktop.ui.characters.parts import MAX_XP, captioned, narrow_choice
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, Number, each_of, label
from tdgs_desktop.ui.widgets.layouts import card, column, row, scrolling

_ADVICE = (
    "Type the base stats as they are written: with class bonuses, without gear. What the race, the classes "
    "and the gear grant is filled in for you; list an ability only if it is extra, or at a higher level."
)


class PaperBuilder(BuilderFrame):
    def __init__(self, session: Session) -> None:
        super().__init__(session, CharacterPlan(method=Method.TYPE, from_paper=True))
        planner = self.planner
        identity, story = Identity(planner), Story(planner)
        self._race, self._size = (
            narrow_choice("Race"),
            Choice("Size", [("As the race", None), *each_of(Size)]),
        )
        self._xp, self._purse = Number("XP still to spend", 0, MAX_XP), purse_field(planner)
        self._hp = Number("Current HP", -1, 99_999)
        self._hp.setSpecialValueText("Full")
        self._stats = {stat: Number(stat.full_name, *stat.limits) for stat in Stat}
        tallies = (
            Tally(planner, CharacterClass, "classes", "Level", MAX_CLASS_LEVEL),
            Tally(planner, Ability, "abilities", "Level", MAX_LEVEL),
            item_tally(planner),
        )
        self._parts = (identity, story, *tallies)
        self._race.activated.connect(lambda: planner.amend(race_id=self._race.value))
        self._size.activated.connect(lambda: planner.amend(size=self._size.value))
        self._xp.valueChanged.connect(lambda xp: planner.amend(xp=xp))
        self._hp.valueChanged.connect(lambda hp: planner.amend(hp=None if hp < 0 else hp))
        for stat, field in self._stats.items():
            field.valueChanged.connect(partial(planner.amend_one, "typed", stat))
        others = (self._race, self._size, self._hp, self._xp, self._purse)
        body = column(
            label("Copy from paper", "title"),
            label(_ADVICE, "muted", wrap=True),
            identity,
            row(*((captioned(each.accessibleName(), each), 1) for each in others)),
            row(*((captioned(stat, field), 1) for stat, field in self._stats.items())),
            (row(*((each, 1) for each in tallies), gap=20), 3),
            (captioned("Story", story), 1),
            gap=10,
        )
        self.lay_out((card("", scrolling(body)), 1))
        self.setFocusProxy(identity)

    def show_plan(self) -> None:
        super().show_plan()
        plan = self.planner.plan
        for part in self._parts:
            part.show_plan(plan)
        self._race.offer([("None", None), *((each.name, each.id) for each in self.campaign.entries(Race))])
        self._race.show_value(plan.race_id)
        self._size.show_value(plan.size)
        self._xp.show_value(plan.xp)
        self._purse.show_value(plan.purse)
        self._hp.show_value(-1 if plan.hp is None else plan.hp)
        for stat, field in self._stats.items():
            field.show_value(plan.typed[stat])
