"""Aiming an action, and throwing a bomb on."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer

from tdgs_desktop.rules.combat.actions.availability import prepare
from tdgs_desktop.rules.combat.attacks.attempt import ActionAttempt
from tdgs_desktop.rules.combat.attacks.bombs import throwing_on
from tdgs_desktop.rules.commands.battlefield import PinArea
from tdgs_desktop.rules.commands.combat import ThrowBomb
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Direction
from tdgs_desktop.rules.model.declaration import Declaration
from tdgs_desktop.rules.model.parts import Catches
from tdgs_desktop.rules.views.action_odds import check_text
from tdgs_desktop.rules.views.aim_preview import outline, preview
from tdgs_desktop.rules.views.players.mirror import Aimed
from tdgs_desktop.rules.views.targeting import slides, spared_by_default, targets_under_pointer
from tdgs_desktop.ui.canvas.aim_art import draw_aim
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.tool import Pointer, Tool
from tdgs_desktop.ui.widgets.keys import ctrl_click

REST_MS = 25


class _Previewing(Tool):
    """A tool that previews an action. A click acts, so a drag is left to pan the map."""

    keeps_keys = False

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self._attempt: ActionAttempt | None = None
        self._hint = ""
        self._odds_due = QTimer(editor, singleShot=True, interval=REST_MS)
        self._odds_due.timeout.connect(self._draw_odds)

    def press(self, at: Pointer) -> bool:
        return False

    def leave(self) -> None:
        """Keeps the preview, as the GM may be on the way to a modifier."""

    def cancel(self) -> None:
        super().cancel()
        self._attempt = None

    @property
    def _settled(self) -> bool:
        """Whether dice are due, so that the aim must stay as it was clicked."""
        return bool(self.editor.session.due)

    def _draw(self, attempt: ActionAttempt, hint: str) -> None:
        self._attempt, self._hint = attempt, hint
        self.editor.pointing.emit(Aimed(attempt.declaration, attempt.bomb.id if attempt.bomb else None))
        if attempt.thrown:  # Its odds take longer, so they wait for the pointer to rest on a square.
            self.legend.say(_title(attempt), draw_aim(self.overlay, attempt, outline(attempt)), hint)
            self._odds_due.start()
        else:
            self._draw_odds()

    def _draw_odds(self) -> None:
        if attempt := self._attempt:
            self.legend.say(_title(attempt), draw_aim(self.overlay, attempt, preview(attempt)), self._hint)


class AimTool(_Previewing):
    def __init__(
        self, editor: MapEditor, moved: Callable[[Declaration], object], done: Callable[[Declaration], object]
    ) -> None:
        super().__init__(editor)
        self._moved, self._done = moved, done
        self._action = self._shown = Declaration("", "")
        self._turned: Direction | None = None
        self._spared: set[Id] | None = None  # From a selective area; None until it is first aimed.

    def aim(self, declaration: Declaration) -> None:
        if self.editor.tool is not self or declaration.action_key != self._action.action_key:
            self._turned = self._spared = None
        if declaration.aim.spared or self._spared is not None:
            self._spared = set(declaration.aim.spared)
        self._action = declaration

    def show(self, declaration: Declaration) -> None:
        self._shown = declaration
        if attempt := self._prepared(declaration):
            self._draw(attempt, self._hints(attempt))
        else:
            super().cancel()

    def show_campaign(self) -> None:
        if self._attempt:
            self.show(self._shown)

    def hover(self, at: Pointer) -> None:
        declaration = self._declared(at)
        if declaration and (declaration != self._shown or not self._attempt):
            self.show(declaration)
            self._moved(declaration)

    def click(self, at: Pointer) -> None:
        if at.control and self._spared is not None and not self._settled and (id := self.editor.token_at(at)):
            self._spared ^= {id}
            self.hover(at)
        elif declaration := self._declared(at):
            self._done(declaration)

    def key(self, key: int, shift: bool) -> bool:
        attempt = self._attempt
        if attempt and key == Qt.Key.Key_R and (slides(attempt.use) or _points_from_afar(attempt)):
            self._turned = (attempt.direction or Direction.N).turned(-1 if shift else 1)
            self.hover(self.editor.pointer)
        elif attempt and attempt.area and key == Qt.Key.Key_P:
            id, name, squares = attempt.actor.encounter_id, attempt.action.name, outline(attempt).area
            self.editor.perform(PinArea(id, name, squares))
        else:
            return False
        return True

    def _prepared(self, declaration: Declaration) -> ActionAttempt | None:
        try:
            return prepare(self.editor.fight, declaration)[1]
        except Refusal:
            return None

    def _declared(self, at: Pointer) -> Declaration | None:
        if self._settled:
            return None
        under = self.editor.token_at(at)
        aim = replace(self._action.aim, targets=(under,) if under else (), square=at.square)
        attempt = self._prepared(replace(self._action, aim=aim))
        if attempt is None:
            return None
        aim = replace(aim, targets=targets_under_pointer(attempt))
        if attempt.use.catches is Catches.CHOSEN:
            if self._spared is None:
                self._spared = spared_by_default(attempt)
            aim = replace(aim, spared=tuple(sorted(self._spared)))
        return replace(self._action, aim=replace(aim, direction=self._turned or aim.direction))

    def _hints(self, attempt: ActionAttempt) -> str:
        hints = {
            f"Slides {(attempt.direction or Direction.N).word}; R turns that": slides(attempt.use),
            "R turns it": _points_from_afar(attempt),
            f"{ctrl_click()} spares": attempt.use.catches is Catches.CHOSEN,
            "P pins it": attempt.area,
            "Esc cancels": True,
        }
        return " · ".join(hint for hint, applies in hints.items() if applies)


class ThrowOnTool(_Previewing):
    keeps_keys = True

    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self.thrower_id = self.bomb_id = ""

    def hover(self, at: Pointer) -> None:
        if not self._settled and (self._attempt is None or self._attempt.aim.square != at.square):
            attempt = throwing_on(self.editor.fight, self.thrower_id, self.bomb_id, at.square)
            self._draw(attempt, "Click to throw it on · Esc cancels")

    def click(self, at: Pointer) -> None:
        if not self._settled:
            self.hover(at)
            self.editor.perform(ThrowBomb(self.thrower_id, self.bomb_id, at.square))

    def show_campaign(self) -> None:
        if not isinstance(self.editor.session.waiting, ThrowBomb):
            self.editor.dismissed.emit()


def _title(attempt: ActionAttempt) -> str:
    """The legend's title. A bomb that is thrown on has no aim bar, so its odds are here."""
    check = attempt.target_rolls[0].check if attempt.bomb else None
    return attempt.action.name + (f": {check_text(check)}" if check else "")


def _points_from_afar(attempt: ActionAttempt) -> bool:
    return bool(attempt.area and attempt.area.projected and not attempt.from_user)
