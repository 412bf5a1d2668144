"""Lays signs, names and arrows on a painted panel."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from PIL import Image, ImageDraw

from games.rulesets.rat.picture import palette
from games.rulesets.rat.picture.palette import Stamp

# Where a name is tried, from beside its country to further and further away.
DIRECTIONS = (-1j, 1j, 1, -1, 0.8 - 0.8j, -0.8 - 0.8j, 0.8 + 0.8j, -0.8 + 0.8j)
DISTANCES = (3, 20, 45, 80, 125)


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def nearest(self, point: complex) -> complex:
        x = min(max(point.real, self.left), self.right)
        return complex(x, min(max(point.imag, self.top), self.bottom))


class Sheet:
    """Remembers what lies where, so that a name covers as little as it can."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._draw = ImageDraw.Draw(image)
        self._taken = Image.new("L", image.size)  # by anything
        self._vital = Image.new("L", image.size)  # by what must stay in sight
        self._take = ImageDraw.Draw(self._taken)

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        return cls(Image.new("L", (width, height), palette.index(palette.PAPER)))

    def put(self, stamp: Stamp, centre: complex, *, vital: bool = True) -> Box:
        box = self._box(stamp, centre)
        self.image.paste(stamp.image, box, stamp.mask)
        self._take.rectangle((box.left, box.top, box.right - 1, box.bottom - 1), 1)
        if vital:
            self._vital.paste(1, box)
        return box

    def write(self, stamp: Stamp, start: complex) -> None:
        """From a point on the stamp's left edge, halfway up."""
        self.put(stamp, start + stamp.image.width / 2)

    def name(self, full: str, short: str, style: Callable[[str], Stamp], row: Box) -> None:
        """Beside a row of signs, or at the end of a thread. In a crowd the short form is used."""
        for words, taken in ((full, self._taken), (short, self._taken), (short, self._vital)):
            stamp = style(words)
            if stamp.image.width > self.image.width:
                continue
            for box in self._places(stamp, row):
                if taken.crop(box).getbbox() is None:
                    end = box.nearest(row.centre)
                    if abs(end - row.nearest(end)) > DISTANCES[0] + 2:
                        self._line([row.nearest(end), end], palette.INK, 2)
                    self.put(stamp, box.centre)
                    return

    def _places(self, stamp: Stamp, row: Box) -> Iterator[Box]:
        across = (row.right - row.left + stamp.image.width) / 2
        down = (row.bottom - row.top + stamp.image.height) / 2
        for distance in DISTANCES:
            for way in DIRECTIONS:
                step = complex(way.real * (across + distance), way.imag * (down + distance))
                yield self._box(stamp, row.centre + step)

    def _box(self, stamp: Stamp, centre: complex) -> Box:
        """As near to a point as the sheet's edges allow."""
        (width, height), (right, bottom) = stamp.image.size, self.image.size
        left = min(max(round(centre.real - width / 2), 0), right - width)
        top = min(max(round(centre.imag - height / 2), 0), bottom - height)
        return Box(left, top, left + width, top + height)

    def arrow(self, start: complex, end: complex, gap: float) -> None:
        """A bow that stops short of its ends by a gap, or by less if they are close."""
        way = end - start
        bend = (start + end) / 2 + way * (-0.16j if way.real > 0 else 0.16j)
        margin = min(gap / abs(way), 0.2)
        shares = (margin + (1 - 2 * margin) * step / 32 for step in range(33))
        bow = [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares]
        tip = bow[-1]
        back = (bow[-2] - tip) / abs(bow[-2] - tip) * 18
        shaft = [point for point in bow if abs(point - tip) > 14] + [tip + back * 0.7]
        self._line(shaft, palette.PAPER, 8)
        self._line(shaft, palette.INK, 4)
        head = [tip, tip + back * (1 + 0.45j), tip + back * (1 - 0.45j)]
        self._draw.polygon([(p.real, p.imag) for p in head], palette.index(palette.INK))

    def _line(self, points: list[complex], colour: str, width: int) -> None:
        path = [(point.real, point.imag) for point in points]
        self._draw.line(path, palette.index(colour), width)
        self._take.line(path, 1)
