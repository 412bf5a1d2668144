"""Our own pictograms, each drawn in a square of 100 by 100 and kept as a stencil."""

from collections.abc import Callable
from functools import cache, partial
from math import cos, pi, sin

from PIL import Image, ImageDraw

_SCALE = 4  # drawn large and reduced, for smooth edges


class Pen:
    """Adds shapes to a stencil, or with `cut` takes them out. Paths are "x,y x,y ..."."""

    def __init__(self) -> None:
        self.image = Image.new("L", (100 * _SCALE, 100 * _SCALE))
        self._draw = ImageDraw.Draw(self.image)

    def shape(self, path: str, *, cut: bool = False) -> None:
        self._draw.polygon(_scaled(*_numbers(path)), _ink(cut))

    def line(self, path: str, width: int, *, cut: bool = False) -> None:
        numbers = _numbers(path)
        self._draw.line(_scaled(*numbers), _ink(cut), width * _SCALE)
        for x, y in zip(numbers[::2], numbers[1::2], strict=True):
            self.disc(x, y, width / 2, cut=cut)

    def box(
        self, x0: int, y0: int, x1: int, y1: int, radius: int = 0, *, cut: bool = False
    ) -> None:
        self._draw.rounded_rectangle(_scaled(x0, y0, x1, y1), radius * _SCALE, _ink(cut))

    def disc(self, x: float, y: float, radius: float, *, cut: bool = False) -> None:
        self._draw.ellipse(_scaled(x - radius, y - radius, x + radius, y + radius), _ink(cut))

    def star(self, points: int, outer: float, inner: float, y: float = 50) -> None:
        tips, dents = _ring(2 * points, outer, y)[::2], _ring(2 * points, inner, y)[1::2]
        corners = (corner for pair in zip(tips, dents, strict=True) for corner in pair)
        self.shape(" ".join(f"{x},{y}" for x, y in corners))

    def wheel(self, x: int, y: int, radius: int) -> None:
        self.disc(x, y, radius + 2, cut=True)
        self.disc(x, y, radius)
        self.disc(x, y, radius - 3, cut=True)
        for dx, dy in ((1, 0), (0.5, 0.87), (-0.5, 0.87)):
            across, down = dx * (radius - 2), dy * (radius - 2)
            self.line(f"{x - across},{y - down} {x + across},{y + down}", 2)


def _numbers(path: str) -> list[float]:
    return [float(number) for number in path.replace(",", " ").split()]


def _scaled(*numbers: float) -> list[float]:
    return [number * _SCALE for number in numbers]


def _ink(cut: bool) -> int:
    return 0 if cut else 255


def _ring(count: int, radius: float, y: float = 50) -> list[tuple[float, float]]:
    angles = (2 * pi * step / count for step in range(count))
    return [(50 + radius * sin(angle), y - radius * cos(angle)) for angle in angles]


def _bullets(count: int, pen: Pen) -> None:
    for x in range(50 - 15 * (count - 1), 51 + 15 * (count - 1), 30):
        nose = ((-9, 37), (-9, 28), (-7, 18), (-4, 11), (0, 7), (4, 11), (7, 18), (9, 28), (9, 37))
        pen.shape(" ".join(f"{x + dx},{y}" for dx, y in nose))
        pen.box(x - 10, 40, x + 10, 83)
        pen.box(x - 12, 86, x + 12, 93, 2)
        pen.line(f"{x - 5},47 {x - 5},76", 2, cut=True)


def _cactus(pen: Pen) -> None:
    pen.line("50,14 50,84", 20)
    pen.line("22,34 22,53 25,59 31,62 46,62", 13)
    pen.line("78,24 78,41 75,47 69,50 54,50", 13)
    pen.line("50,17 50,80", 2, cut=True)
    pen.line("22,92 78,92", 6)


def _coyote(pen: Pen) -> None:
    pen.shape(
        "76,3 80,8 72,19 81,15 82,19 72,30 71,42 74,54 70,66 70,88 77,91 77,95 62,95 59,72 "
        "54,82 52,89 58,91 58,95 30,95 16,94 6,87 2,74 11,82 22,85 26,84 26,73 32,60 43,48 "
        "48,37 49,31 37,28 48,22 42,16 57,16 64,13"
    )
    pen.line("60,21 63,19", 2, cut=True)
    pen.disc(18, 24, 13)
    pen.disc(24, 20, 11, cut=True)


def _mustang(pen: Pen) -> None:
    pen.shape(
        "36,3 44,15 49,5 54,17 66,20 62,23 78,29 73,32 88,43 81,44 94,59 87,58 97,76 90,74 "
        "95,95 34,95 36,83 43,71 48,60 47,53 39,57 29,60 23,68 14,70 7,65 4,57 11,47 22,32 "
        "28,24 35,19"
    )
    pen.disc(33, 34, 3, cut=True)
    pen.disc(12, 58, 2, cut=True)
    pen.line("54,25 65,34 74,48 80,66 82,88", 2, cut=True)


def _hat(pen: Pen) -> None:
    pen.shape("26,56 29,32 33,22 40,19 50,24 60,19 67,22 71,32 74,56 50,59")
    pen.shape(
        "0,46 5,46 12,57 25,63 50,66 75,63 88,57 95,46 100,46 98,60 90,72 73,80 50,83 27,80 "
        "10,72 2,60"
    )


def _horseshoe(pen: Pen) -> None:
    pen.disc(50, 54, 42)
    pen.box(20, 8, 80, 40)
    pen.box(10, 6, 90, 17, 3)
    pen.disc(50, 54, 22, cut=True)
    pen.shape("37,0 63,0 63,22 70,45 30,45 37,22", cut=True)


def _cylinder(pen: Pen) -> None:
    pen.disc(50, 50, 48)
    for x, y in _ring(6, 28):
        pen.disc(x, y, 11, cut=True)
    for x, y in _ring(12, 52)[1::2]:
        pen.disc(x, y, 10, cut=True)
    pen.disc(50, 50, 5, cut=True)


def _stagecoach(pen: Pen) -> None:
    pen.box(14, 24, 76, 68, 10)
    pen.line("10,24 80,24", 4)
    pen.box(26, 11, 56, 20, 2)
    pen.line("76,46 90,46 94,36", 5)
    for x in (21, 39, 57):
        pen.box(x, 32, x + 12, 46, 2, cut=True)
    pen.wheel(24, 73, 18)
    pen.wheel(72, 76, 15)


def _mail_car(pen: Pen) -> None:
    pen.box(6, 24, 94, 72)
    pen.box(1, 16, 99, 22, 3)
    pen.box(30, 32, 70, 58, 2, cut=True)
    pen.line("31,33 50,47 69,33", 3)
    pen.wheel(22, 77, 12)
    pen.wheel(78, 77, 12)


def _gold_train(pen: Pen) -> None:
    pen.box(6, 22, 36, 70)
    pen.box(2, 17, 41, 23, 2)
    pen.box(13, 29, 29, 43, 2, cut=True)
    pen.box(30, 42, 88, 70, 8)
    pen.shape("62,14 84,14 86,20 78,32 78,44 68,44 68,32 60,20")
    pen.disc(50, 42, 7)
    pen.shape("82,66 100,88 82,88")
    pen.wheel(23, 72, 17)
    pen.wheel(53, 79, 10)
    pen.wheel(73, 81, 8)


def _fort_knox(pen: Pen) -> None:
    pen.box(4, 52, 96, 90)
    pen.box(32, 34, 68, 60)
    for x, y in ((4, 44), (18, 44), (74, 44), (88, 44), (32, 26), (46, 26), (60, 26)):
        pen.box(x, y, x + 8, y + 10)
    pen.line("50,5 50,28", 2)
    pen.shape("50,4 70,10 50,17")
    pen.box(40, 62, 60, 100, 10, cut=True)
    pen.box(15, 62, 21, 74, 2, cut=True)
    pen.box(79, 62, 85, 74, 2, cut=True)


def _sheriff(pen: Pen) -> None:
    pen.star(6, 44, 25)
    for x, y in _ring(6, 43):
        pen.disc(x, y, 6)
    pen.disc(50, 50, 15, cut=True)
    pen.disc(50, 50, 11)


def _bow(pen: Pen) -> None:
    pen.line("38,4 42,12 55,22 63,36 65,50 63,64 55,78 42,88 38,96", 6)
    pen.line("40,9 22,50 40,91", 2)
    pen.line("10,50 86,50", 4)
    pen.shape("80,41 100,50 80,59")
    pen.shape("0,41 13,41 21,50 13,59 0,59 7,50")


def _dynamite(pen: Pen) -> None:
    for x in (20, 39, 58):
        pen.box(x, 32, x + 16, 97, 4)
    pen.box(18, 54, 76, 57, cut=True)
    pen.box(18, 70, 76, 73, cut=True)
    pen.line("47,34 48,23 54,17 64,15", 3)
    pen.shape("76,1 79,10 89,7 83,15 91,21 80,21 78,30 73,21 63,24 69,15 63,7 73,10")


def _grave(pen: Pen) -> None:
    pen.box(22, 6, 78, 88, 28)
    pen.box(22, 50, 78, 88)
    pen.line("10,91 90,91", 8)
    pen.line("50,26 50,68", 8, cut=True)
    pen.line("37,40 63,40", 8, cut=True)


def _sack(pen: Pen) -> None:
    pen.shape("30,4 70,4 60,22 40,22")
    pen.shape("40,27 60,27 82,52 18,52")
    pen.box(12, 44, 88, 97, 26)
    pen.line("61,50 44,50 40,56 44,62 56,65 60,71 56,77 39,77", 6, cut=True)
    pen.line("50,42 50,86", 4, cut=True)


DRAWINGS: dict[str, Callable[[Pen], None]] = {
    "1": partial(_bullets, 1),
    "2": partial(_bullets, 2),
    "3": partial(_bullets, 3),
    "cactus": _cactus,
    "coyote": _coyote,
    "mustang": _mustang,
    "hat": _hat,
    "cylinder": _cylinder,
    "stars": lambda pen: pen.star(5, 52, 22, y=54),
    "horseshoes": _horseshoe,
    "diamonds": lambda pen: pen.shape("50,0 88,50 50,100 12,50"),
    "stagecoach": _stagecoach,
    "mail-car": _mail_car,
    "gold-train": _gold_train,
    "fort-knox": _fort_knox,
    "sheriff": _sheriff,
    "indians": _bow,
    "dynamite": _dynamite,
    "grave": _grave,
    "sack": _sack,
}


@cache
def stencil(name: str, size: int) -> Image.Image:
    pen = Pen()
    DRAWINGS[name](pen)
    return pen.image.resize((size, size), Image.Resampling.BOX)
