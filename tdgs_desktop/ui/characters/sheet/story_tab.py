"""The Story tab: player, type, race and size, transformation, story and notes."""

from PySide6.QtWidgets import QCheckBox, QGridLayout

from tdgs_desktop.rules.characters.transformation import transformed
from tdgs_desktop.rules.commands.characters import CureTransformation, TransformCharacter
from tdgs_desktop.rules.model.entity import Entity
from tdgs_desktop.rules.model.entries import Race
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.views.comparison import sheet_changes
from tdgs_desktop.ui.characters.parts import STORY_PROMPT, TYPES, open_form, race_options, size_choice
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.controls import button, each_of, label, line_edit, narrow_choice, text_box
from tdgs_desktop.ui.widgets.layouts import captioned, card, column, row


class StoryTab(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        player, size = self.bind_field(line_edit("Player"), "player"), self.bind_field(size_choice(), "size")
        self._type = self.bind_field(narrow_choice("Type"), "type")
        self._race = self.bind_field(narrow_choice("Race"), "race_id")
        story = self.bind_field(text_box("Story", STORY_PROMPT), "story")
        notes = self.bind_field(text_box("Notes", "Debts, clues, promises…"), "notes")
        self._shape = label(wrap=True)
        self._transform = button("Transform…", self._ask_race, "creature")
        self._cure = button(
            "Cure", lambda: self.report(CureTransformation(self.entity_id), self._transform), "heart"
        )
        grid = QGridLayout()
        for number, field in enumerate((player, self._type, self._race, size)):
            grid.addLayout(captioned(field.accessibleName(), field), *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        shape = card("Transformation", self._shape, row(self._transform, self._cure, None), None)
        left = column(card("Details", grid), (shape, 1))
        self.setLayout(row((left, 30), (card("Story", story), 42), (card("Notes", notes), 28)))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        self._type.offer(each_of(dict.fromkeys((*TYPES, entity.type))))
        self._race.offer(race_options(self.campaign))
        self._cure.setEnabled(entity.former is not None)
        self._transform.setEnabled(bool(self.campaign.entries(Race)))
        text = "A curse or spell can change the race, with its traits, size and slots. Training stays."
        if entity.former:
            before = self.campaign.library.get(entity.former.race_id or "")
            text = f"Transformed{f' from {before.name}' if before else ''}. Cure restores the original race."
        self._shape.setText(text)

    def _ask_race(self) -> None:
        entity = self.entity
        races = sorted(self.campaign.entries(Race), key=lambda each: each.id == entity.race_id)
        race = narrow_choice("New race", ((each.name, each) for each in races))
        fit, preview = QCheckBox("Bring stats into the new race’s ranges"), label("", "muted", wrap=True)

        def show_preview() -> None:
            changes = sheet_changes(self.campaign, entity, transformed(entity, race.value, fit.isChecked()))
            preview.setText(f"As {race.value.name}: {changes or 'no change'}.")

        def change() -> None:
            self.report(TransformCharacter(entity.id, race.value.id, fit.isChecked()), self._transform)

        race.activated.connect(show_preview)
        fit.toggled.connect(show_preview)
        show_preview()
        open_form(self._transform, "Transform", column(race, fit, preview), change, race)
