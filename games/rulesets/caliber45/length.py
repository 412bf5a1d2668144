"""How many rounds a game takes, from the medians in lengths.toml."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec import Struct

FIGURES = Path(__file__).with_name("lengths.toml")


class Medians(Struct, frozen=True):
    targets: tuple[int, ...]
    rounds: dict[str, dict[int, tuple[int, ...]]]  # by orders and seats, one for each target


@cache
def _medians() -> Medians:
    return msgspec.toml.decode(FIGURES.read_bytes(), type=Medians)


def expected_rounds(orders: str, seats: int, target: int) -> int:
    """On the straight line between the two nearest targets that were measured."""
    medians = _medians()
    measured = zip(medians.targets, medians.rounds[orders][seats], strict=True)
    (low, fewer), (high, more) = next(pair for pair in pairwise(measured) if target <= pair[1][0])
    return round(fewer + (more - fewer) * (target - low) / (high - low))
