"""The prerequisite map, with the steps that the chosen character needs to learn the chosen ability."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from tdgs_desktop.rules.commands.abilities import LearnAbility
from tdgs_desktop.rules.commands.characters import SetEntityField
from tdgs_desktop.rules.model.entity import Entity, Roster
from tdgs_desktop.rules.model.entries import Ability, AbilityType, Entry
from tdgs_desktop.rules.sheet.learning_path import Access, access, steps_to_learn
from tdgs_desktop.rules.sheet.sheet import sheet_of
from tdgs_desktop.rules.views.wording import card_of
from tdgs_desktop.ui.characters.sheet.growing.goal_view import open_goal
from tdgs_desktop.ui.common.card_view import CardView
from tdgs_desktop.ui.library.map.drawing import MARKS, PrerequisiteDiagram
from tdgs_desktop.ui.session import Session, View
from tdgs_desktop.ui.theme.icons import icon
from tdgs_desktop.ui.widgets.controls import button, label, narrow_choice
from tdgs_desktop.ui.widgets.layouts import MARGIN, card, clear, column, panel, row, scrolling
from tdgs_desktop.ui.widgets.picker import Picker
from tdgs_desktop.workspace.notice import ChangeNotice

MOST_STEPS = 60
ADVICE = (
    "Choose an ability. An arrow leads to it from each one that it needs. "
    "L4 means at level 4; a dashed arrow means that another of that line would do."
)


class PrerequisiteMap(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._who = narrow_choice("Character")
        self._who.setMinimumContentsLength(16)
        self._who.activated.connect(self._show_chosen)
        self.finder = Picker("Find an ability", self._options, "Find an ability", 20)
        self.finder.picked.connect(self._find)
        self._drawing = PrerequisiteDiagram(self._status_of)
        self._drawing.picked.connect(self.choose)
        self._drawing.opened.connect(session.show_requested)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._drawing)
        self._drawing.setAutoFillBackground(False)
        self._key = row(gap=4)
        self._card, self._steps = CardView(), column(gap=4)
        self._learn = button("Learn it", self._learn_chosen, "add", "primary")
        self._plan = button("Plan this", self._plan_chosen, "star", "primary")
        self._edit = button("Edit", lambda: session.show_requested.emit(self._drawing.chosen), "edit")
        steps = card("Steps to learn it", self._steps, row(self._learn, self._plan, self._edit, None))
        side = scrolling(column(steps, self._card, None, gap=MARGIN))
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        head = row(label("For", "muted"), self._who, self.finder, None, self._key, margin=MARGIN)
        self.setLayout(
            row((panel(column(head, (self._scroll, 1), gap=0, margin=1), "card"), 3), (side, 1), gap=10)
        )

    @property
    def _entity(self) -> Entity | None:
        return self.campaign.entities.get(self._who.value)

    def refresh(self, notice: ChangeNotice) -> None:
        people = [each for each in self.campaign.roster(Roster.CHARACTER) if not each.archived]
        had_choice = self._who.count() > 1
        self._who.offer([*((each.name, each.id) for each in people), ("No one", None)])
        if not had_choice:
            self._who.setCurrentIndex(0)
        if notice.touches(Entry):
            self._drawing.show_abilities(self.campaign.entries(Ability))
        self._show_chosen()

    def centre_on(self, id: str) -> None:
        """Chooses an ability, and scrolls it to the middle."""
        self.choose(id, self._scroll.viewport().height() // 2)

    def choose(self, id: str, room: int = 60) -> None:
        self._drawing.choose(id)
        box = self._drawing.box(id)
        self._scroll.ensureVisible(
            int(box.center().x()), int(box.center().y()), int(box.width()) // 2 + 20, room
        )
        self._show_chosen()

    def _options(self) -> list[tuple[str, str]]:
        return [(each.name, each.id) for each in self.campaign.entries(Ability)]

    def _find(self, text: str) -> None:
        if id := self.finder.value_of(text):
            self.centre_on(id)
            self.finder.empty()
        elif text.strip():
            self.session.refuse(self.finder, self.finder.why_not(text, Ability.noun))

    def _status_of(self, ability: Ability) -> tuple[Access | None, str]:
        entity, tier = self._entity, f"Tier {ability.tier}" if ability.tier else "Trait"
        if ability.base_action:
            return Access.KNOWN if entity else None, "Base action"
        if entity is None:
            return None, f"{tier} {ability.type.lower()}" if ability.tier else tier
        state = access(self.campaign, entity, ability)
        if state is Access.KNOWN and ability.type is AbilityType.SKILL:
            return state, f"{tier} · level {sheet_of(self.campaign, entity).held[ability.id].level}"
        return state, f"{tier} · {state.lower()}"

    def _show_chosen(self) -> None:
        entity, ability = self._entity, self._drawing.abilities.get(self._drawing.chosen or "")
        state = access(self.campaign, entity, ability) if entity and ability else None
        self._drawing.update()
        self._card.show_card(card_of(self.campaign, ability) if ability else None)
        self._card.setVisible(ability is not None)
        self._edit.setVisible(ability is not None)
        self._learn.setVisible(state is Access.LEARNABLE)
        self._plan.setVisible(state is Access.LOCKED)
        clear(self._key)
        for each, (picture, tone) in MARKS.items() if entity else ():
            self._key.addWidget(QLabel(pixmap=icon(picture, tone).pixmap(14)))
            self._key.addWidget(label(f"{each}  ", "muted"))
        clear(self._steps)
        for mark, text in self._steps_for(entity, ability):
            words = label(text, "" if mark else "muted", wrap=True)
            self._steps.addLayout(row(*[column(label(mark, "strong"), None)] * bool(mark), (words, 1), gap=6))

    def _steps_for(self, entity: Entity | None, ability: Ability | None) -> list[tuple[str, str]]:
        if ability is None:
            return [("", ADVICE)]
        if entity is None:
            return [("", "Choose a character, to see what they lack.")]
        steps = steps_to_learn(self.campaign, entity, ability)
        more = [("", f"… and {len(steps) - MOST_STEPS} more.")] * (len(steps) > MOST_STEPS)
        numbered = [(f"{number}.", step) for number, step in enumerate(steps[:MOST_STEPS], 1)]
        return numbered + more or [("", f"{entity.name} knows {ability.name}.")]

    def _plan_chosen(self) -> None:
        entity, id = self._entity, self._drawing.chosen
        if entity and id and self.session.perform(SetEntityField(entity.id, "goal_id", id), self._plan):
            open_goal(self.session, entity.id, self._plan)

    def _learn_chosen(self) -> None:
        entity, id = self._entity, self._drawing.chosen
        if entity and id:
            self.session.perform(LearnAbility(entity.id, id), self._learn)
