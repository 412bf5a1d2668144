"""How many rounds of mail a game takes."""

from games.rulesets.rat.referee import turns_of
from games.rulesets.rat.state import RatOptions


def expected_rounds(seats: int, options: RatOptions) -> int:
    return turns_of(seats, options)
