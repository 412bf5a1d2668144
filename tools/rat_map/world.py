"""Reads the source's TopoJSON, and says whose each piece of land is."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate, permutations
from pathlib import Path
from typing import Any, NamedTuple

Line = list[tuple[float, float]]  # of longitudes and latitudes

# Drawn apart in the source, but no overseas territory, and part of a member in the UN's view.
PARTS = {"ALA": "FIN", "CYN": "CYP", "HKG": "CHN", "MAC": "CHN", "SOL": "SOM"}
# The source draws these states' overseas land as their own. All of it lies south of Europe.
WITH_OVERSEAS_LAND = {"FRA", "NLD"}
SOUTH_OF_EUROPE = 35
# 150 metres long at Kazungula: too short for the source's scale.
UNDRAWN_BORDERS = [{"BWA", "ZMB"}]


class Piece(NamedTuple):
    """One polygon. Its rings are made of arcs, which it shares with the land next to it."""

    country: str | None  # None is land that is not in play
    rings: list[list[int]]  # arcs by index; ~index is that arc backwards


class World(NamedTuple):
    arcs: list[Line]
    pieces: list[Piece]


def read(source: Path, members: Collection[str]) -> World:
    topology = json.loads(source.read_bytes())
    arcs = [_decode(arc, **topology["transform"]) for arc in topology["arcs"]]
    pieces = []
    for code, rings in _polygons(topology):
        _longitude, latitude = arcs[_forwards(rings[0][0])][0]
        overseas = code in WITH_OVERSEAS_LAND and latitude < SOUTH_OF_EUROPE
        pieces.append(Piece(code if code in members and not overseas else None, rings))
    return World(arcs, pieces)


def neighbours(world: World) -> dict[str, set[str]]:
    sides = defaultdict(set)
    for country, rings in world.pieces:
        for arc in (arc for ring in rings for arc in ring):
            if country:
                sides[_forwards(arc)].add(country)
    found = defaultdict(set)
    for border in (*sides.values(), *UNDRAWN_BORDERS):
        for one, other in permutations(border, 2):
            found[one].add(other)
    return found


def _polygons(topology: Any) -> Iterator[tuple[str, list[list[int]]]]:
    for shape in topology["objects"]["countries"]["geometries"]:
        code = shape["properties"]["a3"]
        if code != "ATA":  # the map ends north of Antarctica
            for rings in shape["arcs"] if shape["type"] == "MultiPolygon" else [shape["arcs"]]:
                yield PARTS.get(code, code), rings


def _decode(steps: list[list[int]], scale: list[float], translate: list[float]) -> Line:
    xs, ys = map(accumulate, zip(*steps, strict=True))
    return [
        (x * scale[0] + translate[0], y * scale[1] + translate[1])
        for x, y in zip(xs, ys, strict=True)
    ]


def _forwards(arc: int) -> int:
    return arc if arc >= 0 else ~arc
