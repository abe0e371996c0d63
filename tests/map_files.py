"""Small map files with the quirks of real ones."""

import base64
import json

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QImageWriter


def picture(width, height, kind="png", colour="#208040", quality=-1):
    image, buffer = QImage(width, height, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(QColor(colour))
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(quality)
    assert writer.write(image)
    return bytes(buffer.data().data())


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def universal_vtt(**fields):
    """10 x 8, cropped from (2, 12) of something larger."""
    usual = {
        "format": "0.3",
        "resolution": {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 8}, "pixels_per_grid": 20},
        "line_of_sight": [line((7, 0), (7, 15)), line((7, 17), (7, 17), (7, 20)), line((40, 40), (41, 40))],
        "objects_line_of_sight": [line((3.25, 13.25), (3.75, 13.25), (3.5, 13.75))],
        "portals": [
            {"bounds": line((7, 15), (7, 16)), "closed": True, "position": None},
            {"bounds": line((7, 16), (7, 17)), "closed": False},
            {"bounds": None, "closed": None},
            None,
        ],
        "image": base64.b64encode(picture(200, 160)).decode(),
        "lights": [{"position": {"x": 3, "y": 3}, "range": 5, "color": "ffECCD8B", "anything": 1}],
    }
    return json.dumps(usual | fields).encode()
