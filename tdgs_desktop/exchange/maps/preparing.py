"""Makes an imported picture fit to keep: upright, and small enough to draw."""

from contextlib import suppress
from io import BytesIO
from math import ceil, sqrt
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from tdgs_desktop.exchange.maps.pictures import MOST_MEGAPIXELS, picture_size
from tdgs_desktop.rules.core.refusal import Refusal

MOST_MEGAPIXELS_READ = 160  # 48 × 48 squares at Dungeondraft's 256 pixels each are 151.
Image.MAX_IMAGE_PIXELS = None  # `picture_size` has applied our own limit by the time a picture is opened.


class PreparedPicture(NamedTuple):
    data: bytes
    size: tuple[int, int]
    shrunk_by: int = 1
    notes: tuple[str, ...] = ()


def prepare_picture(data: bytes) -> PreparedPicture:
    """The picture turned as its camera says, and scaled down if it is too large. Most need neither."""
    wide, tall = picture_size(data, MOST_MEGAPIXELS_READ)
    factor = ceil(sqrt(wide * tall / (MOST_MEGAPIXELS * 10**6)))
    if factor == 1 and not _lies_turned(data):
        return PreparedPicture(data, (wide, tall))
    try:
        image: Image.Image = Image.open(BytesIO(data))
        ImageOps.exif_transpose(image, in_place=True)
        image = _eight_bit(image).reduce(factor)
        saved = BytesIO()
        if image.has_transparency_data:
            image.save(saved, "PNG", compress_level=1)
        else:
            image.save(saved, "JPEG", quality=92, subsampling=0)
    except (OSError, SyntaxError, ValueError):  # Pillow raises all three for a broken file.
        raise Refusal("The picture is damaged: its pixels cannot be read.") from None
    except MemoryError:
        raise Refusal(f"There is too little memory for a picture of {wide:,} × {tall:,} pixels.") from None
    note = (
        f"The picture was {wide:,} × {tall:,} pixels, which is more than {MOST_MEGAPIXELS} megapixels. "
        f"It is scaled down to {image.width:,} × {image.height:,}."
    )
    return PreparedPicture(saved.getvalue(), image.size, factor, (note,) * (factor > 1))


def _lies_turned(data: bytes) -> bool:
    """Whether it is a photo that its camera stored on its side, upside down or mirrored."""
    with suppress(OSError, SyntaxError, ValueError):  # Qt may yet read a picture whose labels are broken.
        image = Image.open(BytesIO(data))
        if image.format != "PNG" or "exif" in image.info:  # Pillow would decode a PNG to look further.
            return image.getexif().get(ExifTags.Base.Orientation) in range(2, 9)
    return False


def _eight_bit(image: Image.Image) -> Image.Image:
    """The image as RGB, or as RGBA if any of it is transparent."""
    if image.mode == "I;16":  # Converting would cut its values off at 255, and not scale them.
        image = image.point(lambda value: value / 256)
    if image.has_transparency_data and (
        image.mode != "RGBA" or image.getchannel("A").getextrema() != (255, 255)
    ):
        return image.convert("RGBA")
    return image if image.mode == "RGB" else image.convert("RGB")
