"""The world and its enlarged parts. Their outlines are drawn once, and painted for each view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from games.engine.language import Phrase
from games.rulesets.rat.atlas import Ring, atlas, push_apart
from games.rulesets.rat.picture import palette
from games.rulesets.rat.picture.palette import Ground
from games.rulesets.rat.rules.countries import COUNTRIES, Country

WIDTH, HEIGHT = 1080, 1154  # of the heading and the panels together
SEA, OUT_OF_PLAY = 254, 255  # the areas that follow the countries' numbers
FINE = 3  # lines are drawn this much larger, and reduced
HATCH_STEP = 8


@dataclass(frozen=True, kw_only=True, eq=False)
class Panel:
    """A point in a panel is a complex number, in pixels from its top left corner."""

    title: Phrase | None = None
    corner: tuple[int, int]  # in the picture
    size: tuple[int, int]
    origin: complex  # the atlas's point at the corner
    scale: float
    sign_size: int

    def locate(self, point: complex) -> complex:
        return (point - self.origin) * self.scale

    def place(self, country: Country) -> complex:
        """Where a country is, be it within the panel or beyond its edge."""
        return self.anchors.get(country) or self.locate(complex(*atlas().shapes[country].label))

    @cached_property
    def anchors(self) -> Mapping[Country, complex]:
        """Where the signs of each country in sight go: crowded ones are pushed apart."""
        width, height = self.size
        labels = {code: self.locate(complex(*atlas().shapes[code].label)) for code in COUNTRIES}
        spots = {
            country: spot
            for country, spot in labels.items()
            if 12 < spot.real < width - 12 and 12 < spot.imag < height - 12
        }
        room = self.sign_size * (1.35 if self.title else 0.9)
        near = [(a, b) for a, b in combinations(spots, 2) if abs(spots[a] - spots[b]) < 3 * room]
        push_apart(spots, near, room, rounds=20)
        return spots

    def painted(self, codes: list[int]) -> Image.Image:
        areas, texture = self._base
        # No sum nears 256, and `add` is many times slower for clipping.
        return ImageChops.add_modulo(areas.point(codes), texture).point(palette.ground_indexes())

    @cached_property
    def _base(self) -> tuple[Image.Image, Image.Image]:
        """For each pixel, the number of its area and its texture."""
        size = self.size[0] * FINE, self.size[1] * FINE
        areas, lines = Image.new("L", size, SEA), Image.new("L", size)
        fill, stroke = ImageDraw.Draw(areas), ImageDraw.Draw(lines)
        for area, outline in self._outlines():
            fill.polygon(outline, area)
            stroke.line([*outline, outline[0]], palette.LINE_STEPS, FINE)
        # Coasts go without a line: the map is calmer, and its file much smaller.
        sea = areas.point([0] * SEA + [255, 0]).filter(ImageFilter.BoxBlur(FINE))
        lines.paste(0, mask=_anywhere(sea))
        for country in self._markers():
            centre, radius = _fine(self.anchors[country]), self.sign_size * FINE * 0.55
            fill.circle(centre, radius, COUNTRIES.index(country))
            stroke.circle(centre, radius, 0, palette.LINE_STEPS, FINE)
        texture, lines = hatching(self.size), lines.reduce(FINE)
        texture.paste(lines, mask=_anywhere(lines))
        return areas.resize(self.size, Image.Resampling.NEAREST), texture

    def _outlines(self) -> Iterator[tuple[int, list[tuple[float, float]]]]:
        rings: list[tuple[int, Ring]] = [(OUT_OF_PLAY, ring) for ring in atlas().other_land]
        for country, shape in atlas().shapes.items():
            rings += [(COUNTRIES.index(country), ring) for ring in shape.rings]
        for area, ring in rings:
            xs, ys = ring[::2], ring[1::2]
            low, high = (
                self.locate(complex(min(xs), min(ys))),
                self.locate(complex(max(xs), max(ys))),
            )
            in_sight = (
                low.real < self.size[0]
                and low.imag < self.size[1]
                and min(high.real, high.imag) > 0
            )
            if in_sight and abs(high - low) > 6:  # a smaller island would be only a speck
                yield area, [_fine(self.locate(complex(x, y))) for x, y in zip(xs, ys, strict=True)]

    def _markers(self) -> Iterator[Country]:
        return (
            country
            for country in self.anchors
            if atlas().shapes[country].small and panel_of(country) is self
        )


def ground_codes(grounds: Mapping[Country, Ground]) -> list[int]:
    """The code of each area's ground, by the area's number."""
    codes = [palette.ground_code(grounds[country]) for country in COUNTRIES]
    codes += [0] * (SEA - len(codes))
    return [*codes, palette.ground_code(Ground.SEA), palette.ground_code(Ground.OUT_OF_PLAY)]


def hatching(size: tuple[int, int]) -> Image.Image:
    """Level lines, which a PNG packs far better than slanted ones."""
    texture = Image.new("L", size)
    draw = ImageDraw.Draw(texture)
    width, height = size
    for x in range(0, width, HATCH_STEP):
        draw.line((x, 0, x, height), palette.CROSS_HATCH, 2)
    for y in range(0, height, HATCH_STEP):
        draw.line((0, y, width, y), palette.HATCH, 2)
    return texture


def _anywhere(image: Image.Image) -> Image.Image:
    """A mask of every pixel that is not zero."""
    return image.point([0] + [255] * 255)


def _fine(point: complex) -> tuple[float, float]:
    return point.real * FINE, point.imag * FINE


WORLD = Panel(corner=(0, 64), size=(WIDTH, 510), origin=600 + 40j, scale=0.1185, sign_size=13)
INSETS = (
    Panel(
        title=Phrase("Europe and the Near East", "Европа и Ближний Восток"),
        corner=(368, 582),
        size=(712, 568),
        origin=4130 + 480j,
        scale=0.395,
        sign_size=17,
    ),
    Panel(
        title=Phrase("Caribbean", "Карибы"),
        corner=(0, 582),
        size=(360, 280),
        origin=1880 + 1560j,
        scale=0.33,
        sign_size=15,
    ),
    Panel(
        title=Phrase("West Africa", "Западная Африка"),
        corner=(0, 870),
        size=(360, 280),
        origin=3900 + 1940j,
        scale=0.38,
        sign_size=15,
    ),
)


@cache
def panel_of(country: Country) -> Panel:
    """The panel that carries a country's signs."""
    return next(panel for panel in (*INSETS, WORLD) if country in panel.anchors)
