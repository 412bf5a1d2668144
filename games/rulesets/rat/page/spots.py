"""Where each country's marker and tokens stand on the web map."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

from games.rulesets.rat.atlas import Point, atlas, push_apart
from games.rulesets.rat.rules.countries import Country

MARKER_RADIUS = 24
_ROOM = 2 * MARKER_RADIUS + 8


@cache
def spots() -> Mapping[Country, Point]:
    """The atlas's labels, with small states pushed apart so that no marker covers another."""
    shapes = atlas().shapes
    at = {country: complex(*shape.label) for country, shape in shapes.items()}
    pairs = list(combinations((country for country in shapes if shapes[country].small), 2))
    push_apart(at, pairs, _ROOM, rounds=30)
    return {country: (round(spot.real), round(spot.imag)) for country, spot in at.items()}
