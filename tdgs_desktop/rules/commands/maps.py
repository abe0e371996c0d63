"""Commands that make, choose and draw a map, which many encounters may use."""

from dataclasses import asdict, replace
from typing import Literal

from tdgs_desktop.rules.core.dice import parse_dice
from tdgs_desktop.rules.core.records import Id
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.core.squares import Square
from tdgs_desktop.rules.engine.command import Command, EncounterCommand
from tdgs_desktop.rules.engine.draft import Draft
from tdgs_desktop.rules.grid.segments import Point, Segment
from tdgs_desktop.rules.maps import drawing, editing, lights
from tdgs_desktop.rules.model.battle_map import (
    BattleMap,
    Floor,
    Ground,
    Light,
    LightSource,
    Terrain,
    WallKind,
)
from tdgs_desktop.rules.model.campaign import Campaign

GroundPart = Literal["terrain", "cover", "height", "light", "all"]


class NewMap(EncounterCommand):
    """Gives the encounter a blank map, or a copy of an existing one."""

    copy_of: Id | None = None

    def run(self, draft: Draft) -> None:
        source = draft.campaign.maps.need(self.copy_of) if self.copy_of else BattleMap(id="", name="Map")
        editing.add_map(draft, replace(source, id=draft.new_id()), self.encounter_id)

    def undo_label(self, campaign: Campaign) -> str:
        return "Duplicate map" if self.copy_of else "New map"


class ImportMap(EncounterCommand):
    label = "Import map"
    battle_map: BattleMap

    def run(self, draft: Draft) -> None:
        editing.add_map(draft, self.battle_map, self.encounter_id)


class ChooseMap(EncounterCommand):
    label = "Choose map"
    map_id: Id | None

    def run(self, draft: Draft) -> None:
        editing.use_map(draft, self.encounter_id, self.map_id)


class DeleteMap(EncounterCommand):
    label = "Delete map"
    map_id: Id

    def run(self, draft: Draft) -> None:
        editing.delete_map(draft, self.map_id, self.encounter_id)


class _MapCommand(Command):
    map_id: Id


class RenameMap(_MapCommand):
    label = "Rename map"
    name: str

    def run(self, draft: Draft) -> None:
        editing.rename_map(draft, self.map_id, self.name)


class ResizeMap(_MapCommand):
    label = "Resize map"
    width: int
    height: int

    def run(self, draft: Draft) -> None:
        editing.resize_map(draft, self.map_id, self.width, self.height)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, ResizeMap) and previous.map_id == self.map_id


class SetMapPicture(_MapCommand):
    label = "Map picture"
    picture_id: Id | None
    pixels_wide: int = 0

    def run(self, draft: Draft) -> None:
        editing.set_picture(draft, self.map_id, self.picture_id, self.pixels_wide)


class AlignPicture(_MapCommand):
    label = "Line up the grid"
    picture_size: tuple[int, int]
    pixels_per_square: float
    corner: Point  # A pixel where two grid lines cross.

    def run(self, draft: Draft) -> None:
        if not all(self.picture_size):
            raise Refusal("The map’s picture is still opening. Try again in a moment.")
        editing.align_picture(draft, self.map_id, self.picture_size, self.pixels_per_square, self.corner)

    def joins(self, previous: Command, campaign: Campaign) -> bool:
        return isinstance(previous, AlignPicture) and previous.map_id == self.map_id


class PaintGround(_MapCommand):
    """Gives squares one part of `ground`, and keeps their other parts."""

    label = "Paint ground"
    squares: frozenset[Square]
    ground: Ground
    part: GroundPart

    def run(self, draft: Draft) -> None:
        values = asdict(self.ground)
        if self.ground.terrain is Terrain.HAZARDOUS:
            values["damage"] = str(parse_dice(self.ground.damage))
        groups = {"all": tuple(values), "terrain": ("terrain", "damage", "damage_type")}
        painted = {name: values[name] for name in groups.get(self.part, (self.part,))}
        drawing.paint(draft, self.map_id, self.squares, **painted)


class DrawWalls(_MapCommand):
    segments: tuple[Segment, ...]
    kind: WallKind = WallKind.WALL

    def run(self, draft: Draft) -> None:
        drawing.add_walls(draft, self.map_id, self.segments, self.kind)

    def undo_label(self, campaign: Campaign) -> str:
        return f"Draw {self.kind.lower()}"


class DrawRoom(_MapCommand):
    """Walls a box. With a floor, its corners go to the nearest corners of the grid."""

    label = "Draw room"
    corner: Point
    opposite: Point
    floor: Floor | None = None

    def run(self, draft: Draft) -> None:
        drawing.draw_room(draft, self.map_id, self.corner, self.opposite, self.floor)


class PaintFloor(_MapCommand):
    label = "Paint floor"
    squares: frozenset[Square]
    floor: Floor | None  # None is rock.

    def run(self, draft: Draft) -> None:
        drawing.lay_floor(draft, self.map_id, self.squares, self.floor)


class EraseWalls(_MapCommand):
    label = "Erase walls"
    wall_ids: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        drawing.remove_walls(draft, self.map_id, self.wall_ids)


class ChangeWall(_MapCommand):
    label = "Change wall"
    wall_id: int
    kind: WallKind
    starts_open: bool = False

    def run(self, draft: Draft) -> None:
        drawing.change_wall(draft, self.map_id, self.wall_id, self.kind, open=self.starts_open)


class SetAmbient(_MapCommand):
    label = "Ambient light"
    level: Light

    def run(self, draft: Draft) -> None:
        lights.set_ambient(draft, self.map_id, self.level)


class AddLight(_MapCommand):
    label = "Add a light"
    light: LightSource

    def run(self, draft: Draft) -> None:
        lights.add_light(draft, self.map_id, self.light)


class RemoveLight(_MapCommand):
    label = "Remove a light"
    light: LightSource

    def run(self, draft: Draft) -> None:
        lights.remove_light(draft, self.map_id, self.light)
