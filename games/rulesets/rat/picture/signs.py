"""The signs that go on the map. Each has a shape of its own, so that none relies on colour."""

from enum import Enum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from games.rulesets.drawing import font
from games.rulesets.rat.picture import palette
from games.rulesets.rat.picture.palette import BROWN, GOLD, INK, PAPER, Stamp, stamp

GRID = 100  # a sign is drawn on a square of this side, and then reduced
# The least size of words: 10 pixels on a phone that shows the picture 360 wide.
LEGIBLE = 30
TAG_HEIGHT = 42


class Sign(Enum):
    DOWN = auto()
    WHITE = auto()
    CAPITAL = auto()
    LOOSE = auto()
    HIDDEN = auto()
    BLUE = auto()
    RED = auto()
    GREEN = auto()
    FLAME = auto()


Counts = tuple[tuple[Sign, int], ...]

SIZES = {Sign.DOWN: 0.6, Sign.CAPITAL: 1.7, Sign.LOOSE: 1.7, Sign.HIDDEN: 1.4, Sign.FLAME: 1.25}
COINS = {
    Sign.CAPITAL: ("$", GOLD, INK),
    Sign.LOOSE: ("!", GOLD, INK),
    Sign.HIDDEN: ("$", INK, GOLD),
}
POLYGONS = {
    Sign.BLUE: (palette.BLUE, (12, 12, 88, 12, 88, 88, 12, 88)),
    Sign.RED: (palette.RED, (50, 4, 98, 90, 2, 90)),
    Sign.GREEN: (palette.GREEN, (50, 2, 92, 50, 50, 98, 8, 50)),
    Sign.FLAME: (palette.FLAME, (52, 0, 82, 46, 88, 72, 66, 98, 36, 98, 13, 72, 26, 30, 37, 48)),
}


@lru_cache(maxsize=512)
def row(counts: Counts, size: int) -> Stamp:
    """Signs side by side, each followed by its count if that is more than one."""
    parts = []
    for kind, count in counts:
        parts.append(_drawing(kind, round(size * SIZES.get(kind, 1))))
        if count > 1:
            parts.append(_lettering(f"×{count}", LEGIBLE, bold=True, halo=2))
    height = max((part.height for part in parts), default=size)
    image = Image.new("RGBA", (sum(part.width for part in parts) or size, height))
    left = 0
    for part in parts:
        image.paste(part, (left, (height - part.height) // 2))
        left += part.width
    return stamp(image)


@lru_cache(maxsize=512)
def text(words: str, size: int, *, bold: bool = False, halo: int = 0) -> Stamp:
    return stamp(_lettering(words, size, bold=bold, halo=halo))


def _lettering(words: str, size: int, *, bold: bool, halo: int) -> Image.Image:
    """Its height depends on the size alone, so texts centred on one line share a baseline."""
    face = font(size, bold=bold)
    image = Image.new("RGBA", (round(face.getlength(words)) + 2 * halo + 2, round(size * 1.4)))
    draw = ImageDraw.Draw(image)
    middle = image.width / 2, image.height / 2
    draw.text(middle, words, INK, face, "mm", stroke_width=halo, stroke_fill=PAPER)
    return image


@lru_cache(maxsize=512)
def tag(words: str, kinds: tuple[Sign, ...]) -> Stamp:
    """A name in a frame, after the signs of what was done there."""
    face = font(LEGIBLE, bold=True)
    start = 11 + 28 * len(kinds)
    width = start + round(face.getlength(words)) + 11
    frame = Image.new("RGBA", (3 * width, 3 * TAG_HEIGHT))
    box = 0, 0, frame.width - 1, frame.height - 1
    ImageDraw.Draw(frame).rounded_rectangle(box, 30, PAPER, INK, width=6)
    image = frame.reduce(3)
    for place, kind in enumerate(kinds):
        image.alpha_composite(_drawing(kind, 24), (9 + 28 * place, TAG_HEIGHT // 2 - 12))
    ImageDraw.Draw(image).text((start, TAG_HEIGHT / 2), words, INK, face, "lm")
    return stamp(image)


@cache
def _drawing(kind: Sign, side: int) -> Image.Image:
    image = Image.new("RGBA", (GRID, GRID))
    draw = ImageDraw.Draw(image)
    middle = GRID / 2, GRID / 2
    if kind in POLYGONS:
        colour, corners = POLYGONS[kind]
        draw.polygon(corners, colour)
    elif kind in COINS:
        letter, fill, ink = COINS[kind]
        draw.circle(middle, 48, fill, INK, width=7)
        draw.text(middle, letter, ink, font(72, bold=True), "mm")
    elif kind is Sign.WHITE:
        draw.circle(middle, 44, PAPER, INK, width=11)
    else:
        draw.circle(middle, 48, BROWN)
    return image.resize((side, side), Image.Resampling.BOX)
