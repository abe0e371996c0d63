"""Who the entity is: its particulars, its shape, its story and notes."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from tdgs_desktop.rules.characters.editing import set_race
from tdgs_desktop.rules.characters.transformation import cure, transform, transformed
from tdgs_desktop.rules.core.stats import Size
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.comparison import differences
from tdgs_desktop.ui.characters.parts import TYPES, ask, captioned, narrow_choice, say
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.saved_text import SavedLine, SavedText
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import Choice, button, each_of, label
from tdgs_desktop.ui.widgets.layouts import card, column, row


class StoryTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._player = SavedLine(
            session, "Player", lambda text: self.change("Set player", self, player=text.strip())
        )
        self._type, self._race = narrow_choice("Type"), narrow_choice("Race")
        self._size = Choice("Size", [("As the race", None), *each_of(Size)])
        self._type.activated.connect(lambda: self.change("Set type", self._type, type=self._type.value))
        self._race.activated.connect(lambda: self.do("Set race", self._race, set_race, self._race.value))
        self._size.activated.connect(lambda: self.change("Set size", self._size, size=self._size.value))
        self._story = SavedText(
            session, "Story", lambda text: self.change("Edit story", self, story=text),
            "Where are they from? How do they look and act? What do they want?",
        )  # fmt: skip
        self._notes = SavedText(
            session,
            "Notes",
            lambda text: self.change("Edit notes", self, notes=text),
            "Debts, clues, promises…",
        )
        self._shape = label(wrap=True)
        self._transform = button("Transform…", self._ask_shape, "creature")
        self._cure = button("Cure", lambda: self.report("Cure", self._transform, cure), "heart")
        grid = QGridLayout()
        for number, field in enumerate((self._player, self._type, self._race, self._size)):
            grid.addLayout(captioned(field.accessibleName(), field), *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        shape = card("Transformation", self._shape, row(self._transform, self._cure, None), None)
        left = column(card("Particulars", grid), (shape, 1))
        self.setLayout(row((left, 30), (card("Story", self._story), 42), (card("Notes", self._notes), 28)))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._player.show_text(entity.player)
        self._story.show_text(entity.story)
        self._notes.show_text(entity.notes)
        self._type.offer(each_of(dict.fromkeys((*TYPES, entity.type))))
        self._race.offer([("None", None), *((each.name, each.id) for each in self.campaign.entries(Race))])
        for field, value in (
            (self._type, entity.type),
            (self._race, entity.race_id),
            (self._size, entity.size),
        ):
            field.show_value(value)
        self._cure.setEnabled(entity.former is not None)
        self._transform.setEnabled(bool(self.campaign.entries(Race)))
        text = (
            "A curse or a spell can change the race. Traits, size and slots change with it; training stays."
        )
        if entity.former:
            before = self.campaign.library.get(entity.former.race_id or "")
            text = f"Transformed{f' from {before.name}' if before else ''}. A cure brings back the old shape."
        say(self._shape, text)

    def _ask_shape(self) -> None:
        races = sorted(self.campaign.entries(Race), key=lambda each: each.id == self.entity.race_id)
        race = narrow_choice("New race", ((each.name, each) for each in races))
        fit, preview = QCheckBox("Bring stats into the new race’s ranges"), label("", "muted", wrap=True)

        def foresee() -> None:
            after = transformed(self.entity, race.value, fit.isChecked())
            preview.setText(
                f"As {race.value.name}: {differences(self.campaign, self.entity, after) or 'no change'}."
            )

        def change() -> None:
            self.report("Transform", self._transform, transform, race.value.id, fit.isChecked())

        race.activated.connect(foresee)
        fit.toggled.connect(foresee)
        foresee()
        ask(self._transform, "Take this shape", column(race, fit, preview), change, race)
