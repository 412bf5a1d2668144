"""Writes the fixed drawings of the web boards, which a browser fetches once and keeps."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from games.engine.language import LANGUAGES, Language
from games.rulesets import caliber45, rat
from games.rulesets.caliber45.picture.art import DRAWINGS, Pen
from games.rulesets.rat.atlas import CREDIT, Ring, Shape, atlas, svg_path
from games.rulesets.rat.page.spots import MARKER_RADIUS, spots
from games.rulesets.rat.rules.countries import NEIGHBOURS, name

HAIRLINE = 'vector-effect="non-scaling-stroke"'


def svg(*lines: str) -> str:
    return "\n".join(('<svg xmlns="http://www.w3.org/2000/svg">', *lines, "</svg>\n"))


def world() -> str:
    """Each country by its code, with no colour: a page paints them through `use`."""
    shapes = atlas().shapes
    # A dot under each small island state, which keeps its size however far the map is.
    islands = (code for code in shapes if shapes[code].small and not NEIGHBOURS[code])
    buoys = "".join("M{} {}h0".format(*spots()[code]) for code in islands)
    return svg(
        f"<desc>{CREDIT}</desc>",
        f'<path id="other" {HAIRLINE} d="{svg_path(atlas().other_land)}"/>',
        f'<path id="buoys" d="{buoys}"/>',
        '<g id="land">',
        *(_country(code, shapes[code]) for code in sorted(shapes, key=lambda c: shapes[c].small)),
        "</g>",
    )


def _country(code: str, shape: Shape) -> str:
    x, y = spots()[code]
    marker = f'<circle {HAIRLINE} cx="{x}" cy="{y}" r="{MARKER_RADIUS}"/>' if shape.small else ""
    outline = f'<path {HAIRLINE} fill-rule="evenodd" d="{svg_path(shape.rings)}"/>'
    return f'<g id="{code}">{outline}{marker}</g>'


def gazetteer(language: Language) -> str:
    """What the map's script needs to name and frame a country."""
    countries = {
        code: {
            "name": name(code)[language],
            "neighbours": NEIGHBOURS[code],
            "spot": spots()[code],
            "size": round(max(map(_area, shape.rings), default=0) ** 0.5),
            "small": shape.small,
        }
        for code, shape in atlas().shapes.items()
    }
    return re.sub(r'(?="[A-Z]{3}":)', "\n", msgspec.json.encode(countries).decode()) + "\n"


def _area(ring: Ring) -> float:
    xs, ys = ring[::2], ring[1::2]
    return abs(sum(xs[n - 1] * ys[n] - xs[n] * ys[n - 1] for n in range(len(xs)))) / 2


class SvgPen(Pen):
    """Draws with the fill and stroke that it inherits, and cuts with the current colour."""

    def __init__(self) -> None:
        self.parts: list[str] = []

    def shape(self, path: str, *, cut: bool = False) -> None:
        self._solid(f'polygon points="{path}"', cut)

    def line(self, path: str, width: int, *, cut: bool = False) -> None:
        ink = ' stroke="currentColor"' if cut else ""
        self.parts.append(f'<polyline points="{path}" fill="none" stroke-width="{width}"{ink}/>')

    def box(
        self, x0: int, y0: int, x1: int, y1: int, radius: int = 0, *, cut: bool = False
    ) -> None:
        self._solid(
            f'rect x="{x0}" y="{y0}" width="{x1 - x0}" height="{y1 - y0}" rx="{radius}"', cut
        )

    def disc(self, x: float, y: float, radius: float, *, cut: bool = False) -> None:
        self._solid(f'circle cx="{x}" cy="{y}" r="{radius}"', cut)

    def _solid(self, element: str, cut: bool) -> None:
        ink = ' fill="currentColor"' if cut else ""
        self.parts.append(f"<{element}{ink}/>")


def pictograms() -> Iterator[str]:
    for title, draw in DRAWINGS.items():
        draw(pen := SvgPen())
        parts = re.sub(r"\d+\.\d+(e-\d+)?", lambda n: f"{float(n[0]):.1f}", "".join(pen.parts))
        yield (
            f'<symbol id="art-{title}" viewBox="0 0 100 100" stroke-width="0" '
            f'stroke-linecap="round" stroke-linejoin="round">{parts}</symbol>'
        )


def files() -> dict[Path, str]:
    maps, cards = (game.RULESET.home / "static" / game.RULESET.name for game in (rat, caliber45))
    return {
        maps / "world.svg": world(),
        **{maps / f"countries.{language}.json": gazetteer(language) for language in LANGUAGES},
        cards / "art.svg": svg(*pictograms()),
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
