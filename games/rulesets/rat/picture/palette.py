"""The picture's few colours. It is drawn in palette indexes, which keeps it quick and small."""

from enum import Enum
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageColor

Rgb = tuple[int, ...]

PAPER = "#fffdf8"
INK = "#2b2a33"
BROWN = "#8a7354"
GOLD = "#ffc21a"
BLUE = "#2463c9"
GREEN = "#2c8452"
RED = "#cf2f2f"
FLAME = "#dd5a12"
OUTLINE = "#a39f92"

# A texture says of each pixel how much of a line covers it, or which hatching it belongs to.
LINE_STEPS = 2
HATCH, CROSS_HATCH = 3, 4
TEXTURES = 5


class Ground(Enum):
    """How an area is painted: its colour, and the colour and kinds of its hatching."""

    SEA = "#bcd7e6"
    OUT_OF_PLAY = "#adb3b9"
    HOLDING = "#f3e4c0"
    EMPTY = PAPER
    HIDING = "#f7d98c"
    CAPITAL = "#ffd54f"
    GREEN = ("#dcebd5", "#b3d3ae", HATCH)
    SEALED = ("#b9e0b8", "#5fae78", HATCH, CROSS_HATCH)
    BURNED = ("#fbd3b8", "#f0a878", HATCH)

    def __init__(self, fill: str, hatch: str = "", *textures: int) -> None:
        self.fill = fill
        self.hatch = hatch
        self.textures = textures

    def colour(self, texture: int) -> Rgb:
        if texture <= LINE_STEPS:
            return _blend(self.fill, OUTLINE, texture / LINE_STEPS)
        return _rgb(self.hatch if texture in self.textures else self.fill)


class Stamp(NamedTuple):
    """A small drawing in palette indexes, and the mask of its pixels."""

    image: Image.Image
    mask: Image.Image


def stamp(drawing: Image.Image) -> Stamp:
    """A palette has no half-clear colours, so a drawing's soft edge is blended with paper."""
    flat = Image.new("RGB", drawing.size, PAPER)
    flat.paste(drawing, mask=drawing)
    indexes = flat.quantize(palette=_swatch(), dither=Image.Dither.NONE)
    mask = drawing.getchannel("A").point([0] * 96 + [255] * 160, "1")
    return Stamp(Image.frombytes("L", indexes.size, indexes.tobytes()), mask)


@cache
def index(colour: str) -> int:
    return _colours().index(_rgb(colour))


@cache
def ground_code(ground: Ground) -> int:
    """Added to a texture, it gives a place in `ground_indexes`."""
    return list(Ground).index(ground) * TEXTURES


@cache
def ground_indexes() -> list[int]:
    table = [_colours().index(colour) for colour in _ground_colours()]
    return table + [0] * (256 - len(table))


@cache
def channels() -> bytes:
    return bytes(channel for colour in _colours() for channel in colour)


@cache
def _colours() -> list[Rgb]:
    return list(dict.fromkeys(_blends() + _ground_colours()))


def _blends() -> list[Rgb]:
    pairs = [(PAPER, colour) for colour in (INK, BROWN, GOLD, BLUE, GREEN, RED, FLAME)]
    blends = [_blend(*pair, step / 3) for pair in (*pairs, (GOLD, INK)) for step in range(4)]
    return list(dict.fromkeys(blends))


def _ground_colours() -> list[Rgb]:
    return [ground.colour(texture) for ground in Ground for texture in range(TEXTURES)]


@cache
def _swatch() -> Image.Image:
    """The colours for stamps. They come first in the palette, so the indexes agree."""
    swatch = Image.new("P", (1, 1))
    swatch.putpalette([channel for colour in _blends() for channel in colour])
    return swatch


def _blend(under: str, over: str, share: float) -> Rgb:
    return tuple(round(a + (b - a) * share) for a, b in zip(_rgb(under), _rgb(over), strict=True))


def _rgb(colour: str) -> Rgb:
    return ImageColor.getrgb(colour)
