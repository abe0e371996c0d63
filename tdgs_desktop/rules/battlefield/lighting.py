"""How well each square is lit, and what a creature's senses make of that."""

from collections.abc import Iterable
from typing import NamedTuple

from tdgs_desktop.rules.battlefield.fight import Fight
from tdgs_desktop.rules.core.lazy import cached
from tdgs_desktop.rules.core.squares import Footprint, Square
from tdgs_desktop.rules.grid.board import Board
from tdgs_desktop.rules.grid.masks import Mask, mask_around, mask_of
from tdgs_desktop.rules.grid.segments import centre
from tdgs_desktop.rules.grid.sight import FieldOfView, view_at, within
from tdgs_desktop.rules.model.battle_map import Light, LightSource
from tdgs_desktop.rules.model.effects import Darkvision, Hindrance, LowLightVision, ShedLight
from tdgs_desktop.rules.model.encounter import Combatant
from tdgs_desktop.rules.sheet.sheet import Sheet


class Glow(NamedTuple):
    """A light, and how far the walls let it shine."""

    source: LightSource
    view: FieldOfView
    squares: Mask


class Lighting(NamedTuple):
    bright: Mask
    lit: Mask  # Bright or dim.
    magical: Mask  # In magical darkness.
    glows: tuple[Glow, ...] = ()

    def at(self, place: Footprint) -> Light:
        """The best light on any of its squares."""
        there = mask_around(place)
        if there & self.lit:
            return Light.BRIGHT if there & self.bright else Light.DIM
        return Light.DARK if there & ~self.magical else Light.MAGICAL_DARKNESS


class Senses(NamedTuple):
    """How far each kind of vision reaches, in squares."""

    low_light: bool = False
    dark: int = 0
    magical: int = 0


@cached
def senses_of(sheet: Sheet) -> Senses:
    visions = [each.effect for each in sheet.effects(Darkvision)]
    # Release 1 wrote Darkvision as this, and its creatures must not go blind.
    visions += [Darkvision()] * bool(sheet.ignores(Hindrance.DARKNESS))
    return Senses(
        bool(sheet.effects(LowLightVision)),
        max((each.squares for each in visions), default=0),
        max((each.squares for each in visions if each.magical), default=0),
    )


def light_on(fight: Fight, place: Footprint) -> Light:
    board = fight.board
    return Light.BRIGHT if board is None or board.all_bright else lighting(fight, board).at(place)


def light_for(fight: Fight, observer: Combatant, place: Footprint) -> Light:
    """The light on a place as it is to this observer's senses: bright, dim or dark."""
    light = light_on(fight, place)
    if light is Light.BRIGHT or (here := fight.footprint(observer)) is None:
        return Light.BRIGHT
    senses, away = senses_of(fight.sheet(observer)), max(1, here.gap(place))
    if light is Light.DIM:
        return Light.BRIGHT if senses.low_light or away <= senses.dark else Light.DIM
    return Light.DIM if away <= (senses.dark if light is Light.DARK else senses.magical) else Light.DARK


def not_dark_to(light: Lighting, senses: Senses, here: Footprint) -> Mask:
    """Its own squares, and every other for which `light_for` would not say dark."""
    return light.lit | mask_around(here, senses.dark) & ~light.magical | mask_around(here, senses.magical)


@cached
def lighting(fight: Fight, board: Board) -> Lighting:
    """The light of a fight's board, with all that is carried or has been dropped."""
    if board.all_bright:
        return _map_lighting(board)
    dropped = (LightSource(centre(x.square), x.bright, x.dim) for x in fight.encounter.dropped_lights)
    # One whom the GM has hidden would be given away by its light.
    bearers = (x for x in fight.combatants if fight.sheet(x).effects(ShedLight) and not x.hidden)
    carried = (_carried(fight, board, each, each.square) for each in bearers if each.square)
    return _with(board, _map_lighting(board), (*dropped, *carried))


def lighting_from(fight: Fight, board: Board, walker: Combatant, square: Square) -> Lighting:
    """The light, with what a walker's own adds from a square on its way."""
    light = lighting(fight, board)
    if board.all_bright or walker.hidden or not fight.sheet(walker).effects(ShedLight):
        return light
    return _with(board, light, [_carried(fight, board, walker, square)])


@cached
def painted(board: Board) -> dict[Light, Mask]:
    """The squares at each level before any light shines on them."""
    squares: dict[Light, list[Square]] = {level: [] for level in Light}
    for square, ground in board.grounds.items():
        if ground.light:
            squares[ground.light].append(square)
    masks = {level: mask_of(each) & board.mask for level, each in squares.items()}
    masks[board.map.ambient] |= board.mask & ~sum(masks.values())
    return masks


@cached
def _map_lighting(board: Board) -> Lighting:
    base = painted(board)
    unlit = Lighting(base[Light.BRIGHT], base[Light.BRIGHT] | base[Light.DIM], base[Light.MAGICAL_DARKNESS])
    return unlit if board.all_bright else _with(board, unlit, board.map.lights)


def _carried(fight: Fight, board: Board, bearer: Combatant, square: Square) -> LightSource:
    sheet = fight.sheet(bearer)
    body, lights = board.body(Footprint(*square, sheet.size.squares)), sheet.effects(ShedLight)
    edge = (body.size - 1) / 2
    bright, dim = max(x.effect.bright for x in lights), max(x.effect.dim for x in lights)
    return LightSource(body.centre, bright and bright + edge, dim + edge)


def _with(board: Board, light: Lighting, sources: Iterable[LightSource]) -> Lighting:
    bright, lit, magical, glows = light.bright, light.lit, light.magical, [*light.glows]
    for source in sources:
        if magical and not within(source.at, 0.01) & ~magical:
            continue
        view = view_at(board, source.at, source.dim)
        squares = (view.squares | view.faces) & ~magical
        lit |= squares
        bright |= squares & within(source.at, source.bright) if source.bright else 0
        glows.append(Glow(source, view, squares))
    return Lighting(bright, lit, magical, tuple(glows))
