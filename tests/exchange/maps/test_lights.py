from tdgs_desktop.exchange.maps.universal_vtt import read_universal_vtt
from tdgs_desktop.rules.model.battle_map import Light, LightSource
from tests.map_files import universal_vtt


def test_lights_come_in_from_the_maps_origin_and_leave_it_bright():
    lights = [
        {"position": {"x": 5, "y": 14}, "range": 5, "color": "ffECCD8B"},
        {"position": {"x": 5, "y": 3}, "range": 5},
        {"range": "far"},
    ]
    battle_map, _, notes = read_universal_vtt("map", "Map", universal_vtt(lights=lights))
    assert (battle_map.lights, battle_map.ambient) == (
        (LightSource((3, 2), 2.5, 5, "#eccd8b"),),
        Light.BRIGHT,
    )
    assert "Left out for want of a position or a range: 1 light." in notes
