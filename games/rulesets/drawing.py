"""What the shipped rulesets' pictures share."""

import zlib
from functools import cache
from io import BytesIO

import font_roboto
from PIL import Image, ImageFont


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Roboto, which has Cyrillic letters. The basic layout is faster and the same everywhere."""
    path = font_roboto.RobotoBold if bold else font_roboto.Roboto
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def png(image: Image.Image, strategy: int = zlib.Z_DEFAULT_STRATEGY) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3, compress_type=strategy)
    return file.getvalue()
