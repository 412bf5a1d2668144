"""Projects the world onto a plane of whole numbers, and simplifies it."""

from collections import defaultdict
from math import radians

from shapely import LineString, MultiPolygon, Polygon, get_parts, make_valid, union_all
from shapely.ops import polylabel

from games.rulesets.rat.atlas import Atlas, Point, Ring, Shape
from tools.rat_map.world import Line, World

WIDTH, HEIGHT = 9_660, 4_380
SCALE = 1_800  # units to a radian; a unit is about 4 km
ORIGIN = 4_760, 2_550  # where the middle meridian meets the equator
# The map is cut through the Bering Strait, so that Russia and Oceania stay whole.
MERIDIAN, CUT = 11, -169
TOLERANCE = 1.3  # how far a simplified line may stray
SHORT = 15  # the length of an arc that is left as it is, lest a tiny state vanish
SPECK = 12  # the area of an island that is left out, unless its country is small
SMALL = 1_900  # the area, about Belgium's, below which a country needs a marker
# Where the middle of the largest piece is not where people look for the country.
LABELS = {
    "BHS": (-77.3, 25.0),
    "CHL": (-71.2, -33.0),
    "IDN": (113.5, -1.5),
    "KIR": (173.0, 1.4),
    "MYS": (102.0, 4.0),
    "RUS": (88.0, 62.0),
    "VNM": (108.3, 13.5),
}


def atlas(world: World) -> Atlas:
    land = defaultdict(list)
    for country, rings in world.pieces:
        shell, *holes = (_ring(world, ring, country) for ring in rings)
        if len(set(shell)) >= 3:  # the source has a few rings with no area
            polygon = Polygon(shell, [hole for hole in holes if len(set(hole)) >= 3])
            land[country].append(make_valid(polygon, method="structure"))
    whole = {country: MultiPolygon(_joined(pieces)) for country, pieces in land.items()}
    largest_first = sorted(filter(None, whole), key=lambda country: -whole[country].area)
    return Atlas(
        width=WIDTH,
        height=HEIGHT,
        shapes={country: _shape(country, whole[country]) for country in largest_first},
        other_land=_rings(whole[None], SPECK),
    )


def project(longitude: float, latitude: float) -> tuple[float, float]:
    """The Natural Earth projection, by the polynomial of Šavrič, Jenny, Patterson and others."""
    lam, phi = radians(longitude - MERIDIAN), radians(latitude)
    x = 0.8707 - 0.131979 * phi**2 - 0.013791 * phi**4 + 0.003971 * phi**10 - 0.001529 * phi**12
    y = 1.007226 + 0.015085 * phi**2 - 0.044475 * phi**6 + 0.028874 * phi**8 - 0.005916 * phi**10
    return ORIGIN[0] + SCALE * lam * x, ORIGIN[1] - SCALE * phi * y


def _ring(world: World, arcs: list[int], country: str | None) -> Line:
    """Each arc is simplified alone and forwards, so both sides of a border get the same line."""
    ring: Line = []
    for index in arcs:
        arc = world.arcs[index if index >= 0 else ~index]
        line = LineString([project(_unwrapped(lon, country), lat) for lon, lat in arc])
        points = [
            (x, y) for x, y in (line if line.length < SHORT else line.simplify(TOLERANCE)).coords
        ]
        ring += points if index >= 0 else points[::-1]
    return ring


def _unwrapped(longitude: float, country: str | None) -> float:
    if country == "USA":  # the Aleutians cross the cut, and belong beside Alaska
        return longitude - 360 if longitude > 0 else longitude
    return longitude + 360 if longitude < CUT else longitude


def _joined(pieces: list[Polygon]) -> list[Polygon]:
    return [part for part in get_parts(union_all(pieces)) if isinstance(part, Polygon)]


def _shape(country: str, land: MultiPolygon) -> Shape:
    small = land.area < SMALL
    middle = polylabel(max(land.geoms, key=lambda piece: piece.area), tolerance=0.1)
    label = project(*LABELS[country]) if country in LABELS else (middle.x, middle.y)
    return Shape(rings=_rings(land, 0 if small else SPECK), label=_rounded(*label), small=small)


def _rings(land: MultiPolygon, speck: float) -> tuple[Ring, ...]:
    pieces = (piece for piece in land.geoms if piece.area >= speck)
    return tuple(
        tuple(number for point in ring.coords[:-1] for number in _rounded(*point))
        for piece in pieces
        for ring in (piece.exterior, *piece.interiors)
    )


def _rounded(x: float, y: float) -> Point:
    return round(x), round(y)
