"""The card of each kind of thing on the map."""

from tdgs_desktop.rules.characters.possessions import MAX_COIN
from tdgs_desktop.rules.combat.attacks.traps import payload_of_trap, usable_by_traps
from tdgs_desktop.rules.commands.things import PutFreeTextInContainer, PutInContainer, RevealRoom, SetContents
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.maps.containers import coin_in
from tdgs_desktop.rules.maps.rooms import is_revealed
from tdgs_desktop.rules.model.campaign import Note, named
from tdgs_desktop.rules.model.entries import Ability, Item
from tdgs_desktop.rules.model.things import Container, Door, Room, Trap
from tdgs_desktop.rules.views.handouts import text_handout
from tdgs_desktop.ui.common.note_editor import NoteEditor
from tdgs_desktop.ui.common.note_view import NoteView
from tdgs_desktop.ui.common.text_fitter import TextFitter
from tdgs_desktop.ui.map_editor.editor import MapEditor
from tdgs_desktop.ui.map_editor.things.card import MapCard, ThingCard
from tdgs_desktop.ui.map_editor.things.loot_list import LootList
from tdgs_desktop.ui.player_screen.controller import ScreenController
from tdgs_desktop.ui.session import Session
from tdgs_desktop.ui.theme.icons import set_icon
from tdgs_desktop.ui.widgets.controls import button, label, show_text, text_box, tool
from tdgs_desktop.ui.widgets.layouts import captioned, column, row
from tdgs_desktop.ui.widgets.number_fields import Tally
from tdgs_desktop.ui.widgets.picker import Picker


def open_card(editor: MapEditor, id: Id, *, naming: bool = False) -> None:
    """Opens the card of a thing, or of a fallen combatant. With `naming`, what is typed replaces its name."""
    for old in editor.window().findChildren(MapCard):
        old.dismiss()
    card: ThingCard[Room] | ThingCard[Door] | ThingCard[Trap] | ThingCard[Container]
    match next((each for each in editor.fight.encounter.things if each.id == id), None):
        case Room() as room:
            card = RoomCard(editor, room)
        case Door() as door:
            card = DoorCard(editor, door)
        case Trap() as trap:
            card = TrapCard(editor, trap)
        case Container() as container:
            card = ContainerCard(editor, container)
        case _:
            BodyCard(editor, id)
            return
    if naming:
        card.title.setFocus()
        card.title.selectAll()


def read_aloud(session: Session, room: Room) -> None:
    """Shows a room's text to the players. Its name is the GM's, and may give something away."""
    ScreenController.of(session).show_handout(text_handout("", room.read_aloud))


class RoomCard(ThingCard[Room]):
    def build(self) -> None:
        self._aloud = self.field(text_box("Read aloud", "What the party sees and hears"), "read_aloud")
        self._source = self.field(NoteEditor(self.session), "notes")
        self._source.setAccessibleName("Room notes")
        self._source.setPlaceholderText("For you alone. Type [[ to link a handout, a creature or an item.")
        self._notes = NoteView(self.session, "Room notes as they read")
        self._edit = tool("edit", "Edit the notes")
        self._edit.setCheckable(True)
        self._edit.setChecked(not self.thing.notes.strip())
        self._edit.toggled.connect(self._set_editing)
        self._fog, self._show = button("Reveal", self._toggle), button("Show text", self._send, "screen")
        self.add(captioned("Read aloud", self._aloud), row(self._fog, self._show, gap=6))
        self.add(column(row(label("Notes", "caption"), None, self._edit), self._source, self._notes, gap=0))
        self._fitters = [TextFitter(box) for box in (self._aloud, self._source, self._notes)]
        for box in (self._aloud, self._source):
            box.textChanged.connect(self._update)
        self.updates.append(self._update)

    def _set_editing(self, editing: bool) -> None:
        self.form.commit()
        self._update()
        if editing:
            self._source.setFocus()

    def _update(self) -> None:
        room = self.thing
        revealed = is_revealed(self.encounter, room)
        self._fog.setText("Cover" if revealed else "Reveal")
        self._fog.setAccessibleName(f"{self._fog.text()} the room")
        set_icon(self._fog, "fog" if revealed else "eye")
        self._show.setEnabled(bool(self._aloud.toPlainText().strip()))
        self._notes.show_note(Note(id=room.id, name=room.name, text=room.notes, links=room.links))
        self._source.setVisible(self._edit.isChecked())
        self._notes.setVisible(not self._edit.isChecked())
        for each in self._fitters:
            each.fit()

    def _toggle(self) -> None:
        shown = not is_revealed(self.encounter, self.thing)
        self.session.perform(RevealRoom(self.encounter_id, self.thing.id, shown), self._fog)

    def _send(self) -> None:
        self.form.commit()
        read_aloud(self.session, self.thing)


class DoorCard(ThingCard[Door]):
    def build(self) -> None:
        self.flag("Secret", "hidden", self.number("Search difficulty", "search"))
        self.add_lock()
        self.add_task()


class TrapCard(ThingCard[Trap]):
    def build(self) -> None:
        use = self.picker(
            "What it uses", "A plain attack", lambda: usable_by_traps(self.session.campaign), self._use
        )
        self.show_entry(use, lambda: self.thing.ability_id or self.thing.item_id)
        damage = label("", "muted", wrap=True)
        self.updates.append(lambda: show_text(damage, self._damage()))
        self.add(
            use, damage, self.number("Its stat", "stat"), self.number("Disable Trap difficulty", "disable")
        )
        self.flag("Hidden", "hidden", self.number("Search difficulty", "search"))
        self.flag("Disarmed", "disarmed")
        self.flag("Sprung", "sprung")
        self.add_task()

    def _damage(self) -> str:
        text = payload_of_trap(self.session.campaign, self.thing).damage_text
        return text and f"Damage: {text}"

    def _use(self, entry: Ability | Item | None) -> None:
        ability_id, item_id = (entry.id if isinstance(entry, kind) else None for kind in (Ability, Item))
        self.session.perform(self.edit(ability_id=ability_id, item_id=item_id), self)


class ContainerCard(ThingCard[Container]):
    def build(self) -> None:
        self._adder = Picker("Put an item in", self._items, "Add an item, or any other text")
        self._adder.picked.connect(self._put)
        coin = self.form.bind(
            Tally("Coin inside", MAX_COIN),
            lambda x: coin_in(x, self.thing),
            lambda x, new: SetContents(x.id, self.thing.id, None, new),
        )
        self.add(
            LootList(self, self.thing.id, editable=True), self._adder, row(label("Coin", "muted"), None, coin)
        )
        self.flag("Hidden", "hidden", self.number("Search difficulty", "search"))
        self.add_lock()
        self.add_task()

    def _items(self) -> list[tuple[str, Id]]:
        return [(each.name, each.id) for each in self.session.campaign.entries(Item)]

    def _put(self, text: str) -> None:
        if text.strip():
            where, item = (self.encounter_id, self.thing.id), named(self.session.campaign.entries(Item), text)
            command = PutInContainer(*where, item.id) if item else PutFreeTextInContainer(*where, text)
            self.session.perform(command, self._adder, then=self._adder.empty)


class BodyCard(MapCard):
    def __init__(self, editor: MapEditor, combatant_id: Id) -> None:
        super().__init__(editor, "Body card")
        self._id = combatant_id
        name = self.fight.name(self.fight.combatant(combatant_id))
        self.add(label(name, "heading", wrap=True), LootList(self, combatant_id, editable=False))
        self.refresh()

    def is_gone(self) -> bool:
        return super().is_gone() or self._id not in self.fight.encounter.members
