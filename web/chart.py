"""Each seat's score by turn, laid out for an SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

LEFT, RIGHT, TOP, BOTTOM = 76, 548, 12, 228
MOST_LABELS = 6
COLOURS = 5
DASHES = ("none", "8 4", "2 4", "10 3 2 3")  # with the colours, 20 lines that all differ


@dataclass(frozen=True)
class Line:
    name: str
    points: str
    colour: int
    dashes: str
    last: int


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    levels: list[tuple[int, int]]  # a score and its height
    turns: list[tuple[int, int]]  # a turn and its place from the left
    scores: Mapping[int, Sequence[int]]
    left: int = LEFT
    right: int = RIGHT


def draw(names: Sequence[str], scores: Mapping[int, Sequence[int]]) -> Chart:
    """`scores` holds, for each turn, every seat's score."""
    first, last = min(scores), max(scores)
    values = [0, *(score for row in scores.values() for score in row)]
    step = _round_step(max(values) - min(values))
    least, most = min(values) // step * step, max(-(-max(values) // step) * step, step)

    def x(turn: int) -> int:
        return LEFT + (RIGHT - LEFT) * (turn - first) // max(last - first, 1)

    def y(score: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (score - least) // (most - least)

    lines = [
        Line(
            name=name,
            points=" ".join(f"{x(turn)},{y(row[seat])}" for turn, row in scores.items()),
            colour=seat % COLOURS,
            dashes=DASHES[seat % len(DASHES)],
            last=scores[last][seat],
        )
        for seat, name in enumerate(names)
    ]
    levels = [(score, y(score)) for score in range(least, most + 1, step)]
    turns = [(turn, x(turn)) for turn in range(first, last + 1, _round_step(last - first))]
    return Chart(lines, levels, turns, scores)


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20... that cuts the span into few enough parts."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_LABELS)
