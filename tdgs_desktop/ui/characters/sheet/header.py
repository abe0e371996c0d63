"""The top of a sheet: name, portrait, hit points, conditions and rests."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QMenu, QToolButton, QWidget

from tdgs_desktop.rules.commands.characters import RestKind, SetEntityField, TakeRest
from tdgs_desktop.rules.commands.health import DealDamage, EndConcentration, EndCondition, RestoreHp, SetHp
from tdgs_desktop.rules.commands.using import AnswerPrompt, PassRound
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.words import shortened
from tdgs_desktop.rules.model.entity import Entity, Surroundings
from tdgs_desktop.rules.model.entries import Condition
from tdgs_desktop.rules.sheet.sheet import Sheet
from tdgs_desktop.rules.sheet.status import condition_text, prompt_text
from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.rules.views.wording import card_of
from tdgs_desktop.rules.views.wording.explaining import explanation
from tdgs_desktop.ui.characters.parts import chip, open_form
from tdgs_desktop.ui.characters.sheet.entity_view import EntityView
from tdgs_desktop.ui.common.condition_dialog import ConditionDialog
from tdgs_desktop.ui.common.emblem_picker import Chosen, bare_picture, pick_emblem
from tdgs_desktop.ui.common.portraits import choose_portrait, entity_picture
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.widgets.bubble import keep_uncovered
from tdgs_desktop.ui.widgets.controls import Elided, add_action, button, label, line_edit, set_role, tip
from tdgs_desktop.ui.widgets.figure import Figure
from tdgs_desktop.ui.widgets.gauge import Gauge
from tdgs_desktop.ui.widgets.layouts import Flow, clear, column, panel, row
from tdgs_desktop.ui.widgets.menus import with_menu
from tdgs_desktop.ui.widgets.number_fields import Tally

PORTRAIT_SIZE = 76
_RESTS: dict[RestKind, str] = {
    "short": "Short rest: restores a quarter of HP",
    "long": "Long rest: restores all HP and every cooldown",
    "scene": "End the scene: resets Round and Scene cooldowns",
}


class SheetHeader(EntityView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._portrait = QToolButton()
        self._portrait.setIconSize(QSize(PORTRAIT_SIZE, PORTRAIT_SIZE))
        self._portrait.setAccessibleName("Portrait")
        self._portrait.setToolTip(tip("Change the portrait, emblem or colour"))
        set_role(self._portrait, "portrait")
        with_menu(self._portrait, self._portrait_menu)
        name = self.bind_field(line_edit("Name"), "name")
        set_role(name, "title")
        keep_uncovered(name)
        self._title, self._chips = Elided("muted"), Flow(4)
        self._chips_shown: object = None
        self._title.setContentsMargins(3, 0, 0, 0)  # In line with the name, which is inside a field.
        self._add_condition = button("Condition", self._ask_condition, "add", "quiet")
        self._add_condition.setAccessibleName("Add a condition")
        self._hp, self._gauge = Figure("Hit points", extra=self._hp_field, rank="lead"), Gauge("Health")
        keep_uncovered(self._hp)
        self._hp.setMinimumWidth(160)
        hurt = button("Hurt", lambda: self._ask_damage(hurt), "sword")
        heal = button("Heal", lambda: self._ask_healing(heal), "heart")
        self._rest = button("Rest", None, "rest")
        with_menu(self._rest, self._rest_menu)
        self._next_round = button("Next round", self._pass_round, "next")
        self._next_round.setToolTip(tip("Counts down poison and other durations, and resets Round cooldowns"))
        self.tools = row(self._next_round, None, gap=2)
        who = column(name, self._title, row(self._add_condition, (panel(self._chips), 1), gap=4), gap=2)
        buttons = column(self.tools, None, row(hurt, heal, self._rest, gap=6), gap=0)
        health = column((self._hp, 1), self._gauge, gap=4)
        self.setLayout(row(self._portrait, (who, 1), health, buttons, gap=14))

    def show_sheet(self, entity: Entity, sheet: Sheet) -> None:
        most, knockout = sheet.max_hp.total, sheet.knockout.total
        self._portrait.setIcon(entity_picture(self.session, entity, PORTRAIT_SIZE))
        played = f"played by {entity.player}" if entity.player else entity.type
        marks = ("transformed" * bool(entity.former), "archived" * entity.archived)
        self._title.setText(" · ".join(filter(None, (sheet.title, sheet.size, played, *marks))))
        state = "Dead" if entity.dead else "Knocked out" if entity.knocked_out else ""
        self._hp.show_figure(
            f"{entity.hp} / {most}",
            sheet.max_hp,
            sheet.knockout,
            foot=state or f"knocked out at {knockout}",
            tone="lowered" if state else "footnote",
        )
        self._gauge.show_health(entity.hp, most)
        entries = [self.campaign.library[each.condition_id] for each in entity.conditions]
        shown = (
            entity.id,
            entity.conditions,
            entity.concentrations,
            entity.prompts,
            entity.surroundings,
            sheet.encumbered,
            entries,
        )
        if shown != self._chips_shown:
            self._chips_shown = shown
            self._show_chips(entity, sheet)

    def _show_chips(self, entity: Entity, sheet: Sheet) -> None:
        clear(self._chips)
        for active in entity.conditions:
            text = condition_text(self.campaign, active)
            card = card_of(self.campaign, self.campaign.library[active.condition_id])
            end = self.handler(EndCondition((entity.id,), active.id), self._add_condition)
            tooltip = (*card.text_lines, "Click to end it.")
            sign = label("")
            sign.setPixmap(
                bare_picture(self.session, self.campaign.entry(Condition, active.condition_id), 20)
            )
            ending = chip(text, end, f"End {card.title}", tooltip, "close")
            self._chips.addWidget(panel(row(sign, ending, gap=2)))
        for each in entity.concentrations:
            end = self.handler(EndConcentration((entity.id,), each.id), self._add_condition)
            self._chips.addWidget(
                chip(
                    f"Concentrating on {each.name}",
                    end,
                    f"End {each.name}",
                    explanation(self.campaign, each.name, sheet),
                    "close",
                )
            )
        for prompt in entity.prompts:
            for text, fires, icon in ((f"Use {prompt.name}", True, "star"), ("Pass", False, "close")):
                answer = partial(self.report, AnswerPrompt(entity.id, prompt.key, fires), self._add_condition)
                self._chips.addWidget(chip(text, answer, text, (prompt_text(self.campaign, prompt),), icon))
        for stay in (entity.surroundings or Surroundings()).zones:
            self._chips.addWidget(label(f"In {shortened(stay.name)}", "chip"))
        if sheet.encumbered:
            self._chips.addWidget(label("Encumbered: cannot Move", "chip"))

    def _pass_round(self) -> None:
        def report() -> None:
            self.session.tell(self._rest, "A round has passed.", *map(text_of, self.session.events))

        self.session.perform(PassRound(self.entity_id), self._rest, then=report)

    def _ask_condition(self) -> None:
        ConditionDialog(self.session, self, [self.entity_id]).open()

    def _hp_field(self) -> QLayout:
        hp = Tally("Current HP", self.sheet.max_hp.total)
        self.bind_in_popover(hp, lambda x: x.hp, lambda x, value: SetHp((x.id,), str(value)))
        return row(label("Current HP"), hp, None)

    def _ask_damage(self, near: QWidget) -> None:
        advice = "Armour and resistances are applied for you. To ignore them, click Hit points instead."
        self._ask_amount(near, "Take damage", "7, or 2d6 fire", advice, DealDamage)

    def _ask_healing(self, near: QWidget) -> None:
        advice = "A percentage of maximum HP, a number or dice."
        self._ask_amount(near, "Regain HP", "20%, or 12", advice, RestoreHp)

    def _ask_amount(
        self, near: QWidget, verb: str, example: str, advice: str, kind: type[DealDamage | RestoreHp]
    ) -> None:
        ids, amount = (self.entity_id,), line_edit("How much", example)

        def send() -> bool:
            return self.report(kind(ids, amount.text()), near) or bool(self.session.due)

        open_form(near, verb, column(amount, label(advice, "muted", wrap=True)), send, amount)

    def _portrait_menu(self, menu: QMenu) -> None:
        choose = partial(self._choose_portrait, self.entity_id)
        remove = self.handler(SetEntityField(self.entity_id, "portrait_id", None), self._portrait)
        add_action(menu, "Choose a portrait…", choose, icon_name="person")
        add_action(
            menu, "Choose an emblem and colour…", partial(self._pick_emblem, self.entity), icon_name="shield"
        )
        removal = add_action(menu, "Remove the portrait", remove, icon_name="delete")
        removal.setEnabled(bool(self.entity.portrait_id))

    def _choose_portrait(self, entity_id: Id) -> None:
        if id := choose_portrait(self.session, self._portrait):
            self.session.perform(SetEntityField(entity_id, "portrait_id", id), self._portrait)

    def _pick_emblem(self, entity: Entity) -> None:
        def chosen(field: Chosen, key: str) -> None:
            self.session.perform(SetEntityField(entity.id, field, key), self._portrait)

        pick_emblem(self.session, self._portrait, entity, chosen)

    def _rest_menu(self, menu: QMenu) -> None:
        for kind, text in _RESTS.items():
            add_action(menu, text, partial(self.report, TakeRest(self.entity_id, kind), self._rest))
