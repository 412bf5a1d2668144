"""What can happen in a game of Rat."""

from typing import Literal

from msgspec import Struct

from games.engine.values import Fact, Seat
from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.moves import Choice
from games.rulesets.rat.rules.tokens import Colour, Goods

Arrival = Literal["down", "up", "loose", "burned"]
Haul = Literal["yellow", "white", "unseen", "nothing"]
Closing = Literal["accepted", "declined", "withdrawn", "lapsed"]
Victory = Literal["richer", "last_turn", "no_tokens"]


class Find(Struct, frozen=True, omit_defaults=True, gc=False):
    """The tokens that were shown in one country."""

    country: Country
    yellow: int = 0
    white: int = 0


class Terms(Struct, frozen=True):
    """An open offer: `by` gives and wants."""

    number: int
    by: Seat
    to: Seat
    gives: Goods
    wants: Goods

    def concerns(self, seat: Seat | None) -> bool:
        return seat in (self.by, self.to)


class Began(Fact, frozen=True, tag="began"):
    rat: Seat
    turns: int


class Hid(Fact, frozen=True, tag="hid"):
    """For the Rat alone."""

    countries: tuple[Country, ...]


class HuntOpened(Fact, frozen=True, tag="hunt_opened"):
    pass


class Passed(Fact, frozen=True, tag="passed"):
    """A pass, or a void order."""

    seat: Seat


class Thwarted(Fact, frozen=True, tag="thwarted"):
    """For an order's author alone: the choices that were no longer possible."""

    choices: tuple[Choice, ...]


class Moved(Fact, frozen=True, tag="moved"):
    """The colour is given if the token was face up when it left or when it arrived."""

    origin: Country
    target: Country
    colour: Colour | None
    arrival: Arrival


class Added(Fact, frozen=True, tag="added"):
    """A face-down token was put in Russia."""


class Investigated(Fact, frozen=True, tag="investigated"):
    seat: Seat
    country: Country


class Pressed(Fact, frozen=True, tag="pressed"):
    seat: Seat
    country: Country


class Raided(Fact, frozen=True, tag="raided"):
    seat: Seat
    country: Country
    haul: Haul
    sealed: tuple[Country, ...]


class Claimed(Fact, frozen=True, tag="claimed"):
    seat: Seat
    country: Country
    free: bool


class Peeked(Fact, frozen=True, tag="peeked"):
    """For those who may know: the colour of the face-down token just moved, added or taken."""

    colour: Colour


class Revealed(Fact, frozen=True, tag="revealed"):
    finds: tuple[Find, ...]


class Burned(Fact, frozen=True, tag="burned"):
    finds: tuple[Find, ...]


class TurnEnded(Fact, frozen=True, tag="turn_ended"):
    turn: int


class Offered(Fact, frozen=True, tag="offered"):
    terms: Terms


class OfferClosed(Fact, frozen=True, tag="offer_closed"):
    terms: Terms
    how: Closing


class Traded(Fact, frozen=True, tag="traded"):
    hunter: Seat
    capital: int
    price: Goods


class Won(Fact, frozen=True, tag="won"):
    winners: tuple[Seat, ...]
    how: Victory


# What everyone saw happen on the map and in the hands.
Event = Moved | Added | Investigated | Pressed | Raided | Claimed | Revealed | Burned | Traded

RatFact = (
    Event
    | Began
    | Hid
    | HuntOpened
    | Passed
    | Thwarted
    | Peeked
    | TurnEnded
    | Offered
    | OfferClosed
    | Won
)
