"""How many rounds of mail a game takes. docs/bots.md has the figures that this is fitted to."""

from games.rulesets.rat.rules.referee import DEFAULT_TURNS, turns_of
from games.rulesets.rat.rules.state import RatOptions

ORDERS_AT_A_TABLE = 100  # about so many settle a game, whatever its size


def expected_rounds(seats: int, options: RatOptions) -> int:
    """The set-up and the turns. With more than the default, the hunters still win about then."""
    turns = min(turns_of(seats, options), DEFAULT_TURNS[seats - 1])
    return 1 + (turns if options.orders == "sealed" else min(turns * seats, ORDERS_AT_A_TABLE))
