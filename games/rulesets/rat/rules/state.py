"""The options of a game and its whole state, secrets included."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from games.engine.values import Options, Seat
from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.facts import Event, Terms
from games.rulesets.rat.rules.moves import Order
from games.rulesets.rat.rules.tokens import Ashes, Board, Hand

T = TypeVar("T")
Mode = Literal["sealed", "table"]

SEATS = range(4, 13)
SET_UP = 0  # the number of the turn while the Rat is hiding his capital


class RatOptions(Options, frozen=True):
    rat: Annotated[Seat, Meta(ge=0, lt=SEATS[-1])] | None = None  # by lot
    orders: Mode = "sealed"
    turns: Annotated[int, Meta(ge=5, le=100)] | None = None  # by the number of hunters


class State(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    # What everyone may know.
    rat: Seat
    mode: Mode
    turns: int
    turn: int = SET_UP
    board: Board = {}
    hands: tuple[Hand, ...]
    burned: Ashes = Ashes()
    added: int = 0
    greens_from_box: int = 0
    whites_taken: int = 0  # by raids, face up
    sealed: tuple[Country, ...] = ()  # this turn, as are the next two
    investigated: tuple[Country, ...] = ()
    emptied: tuple[Country, ...] = ()  # by a raid
    last_turn: tuple[Event, ...] = ()
    this_turn: tuple[Event, ...] = ()
    winners: tuple[Seat, ...] = ()

    # The secrets.
    hidden: Mapping[Country, int] = {}  # face-down yellows
    yellows_added: int = 0
    loot: tuple[int, ...]  # for each seat, the yellows among its unseen tokens
    orders: tuple[Order | None, ...]
    offers: tuple[Terms, ...] = ()
    offers_made: tuple[int, ...]  # for each seat, between it and the Rat


def with_seat(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    """What each seat has, with one seat's changed."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


@cache
def running_order(rat: Seat, turn: int, seats: int) -> tuple[Seat, ...]:
    """Rule 7: the Rat leads the first turn, and the lead moves on one seat a turn."""
    leader = (rat + turn - 1) % seats
    return (*range(leader, seats), *range(leader))
