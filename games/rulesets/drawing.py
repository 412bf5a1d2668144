"""What the shipped rulesets' pictures share."""

import struct
from functools import cache

import font_roboto
from PIL import Image, ImageChops, ImageFont
from zlib_ng import zlib_ng

_PALETTE_COLOUR = 3
_UP_FILTER = 2


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Roboto, which has Cyrillic letters. The basic layout is faster and the same everywhere."""
    path = font_roboto.RobotoBold if bold else font_roboto.Roboto
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def png(indexes: Image.Image, palette: bytes, strategy: int = zlib_ng.Z_DEFAULT_STRATEGY) -> bytes:
    """Each row is stored as its difference from the one above, which leaves long runs of zeros.

    Pillow does that for no palette picture, and takes three times as long.
    """
    width, height = indexes.size
    rows, above = (indexes.crop((-1, top, width, top + height)) for top in (0, -1))
    rows = ImageChops.subtract_modulo(rows, above)
    rows.paste(_UP_FILTER, (0, 0, 1, height))
    packer = zlib_ng.compressobj(level=2, strategy=strategy)
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", width, height, 8, _PALETTE_COLOUR),
        b"PLTE" + palette,
        b"IDAT" + packer.compress(rows.tobytes()) + packer.flush(),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib_ng.crc32(chunk))
        for chunk in chunks
    )
