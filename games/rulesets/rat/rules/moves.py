"""What a player can do. The referee checks every value, so none is bounded here."""

from typing import ClassVar

from msgspec import Struct

from games.engine.values import Move, Seat
from games.rulesets.rat.rules.countries import Country
from games.rulesets.rat.rules.tokens import Colour, Goods

MOST_CHOICES = 3


class _Choice(
    Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    """One thing that an order may try."""


class Pass(_Choice, frozen=True, tag="pass"):
    """Do nothing."""


class Transfer(_Choice, frozen=True, tag="move"):
    """The Rat moves a token. `up` asks for one that lies face up."""

    origin: Country
    target: Country
    colour: Colour | None = None
    up: bool = False


class Add(_Choice, frozen=True, tag="add"):
    """The Rat puts a new token in Russia."""

    colour: Colour


class Investigate(_Choice, frozen=True, tag="blue"):
    """A quiet investigation: the country's tokens are turned up at the end of the turn."""

    country: Country


class Press(_Choice, frozen=True, tag="green"):
    """A noise in the press: the country is sealed, and burns at the end of the turn."""

    country: Country


class Raid(_Choice, frozen=True, tag="red"):
    """Take one token from the country."""

    country: Country


class Claim(_Choice, frozen=True, tag="claim"):
    """Take a face-up yellow from the country."""

    country: Country


Placement = Investigate | Press | Raid | Claim
Choice = Pass | Transfer | Add | Placement


class Hide(Move, frozen=True, tag="hide"):
    """The Rat's set-up. What is missing from twenty countries is drawn by lot."""

    countries: tuple[Country, ...] = ()


class Order(Move, frozen=True, tag="order"):
    """One to three choices, of which the first that is still possible is carried out."""

    choices: tuple[Choice, ...]


class Offer(Move, frozen=True, tag="offer"):
    """Propose a trade. A hunter need not name the Rat."""

    answers: ClassVar[bool] = False

    gives: Goods
    wants: Goods
    to: Seat | None = None


class Reply(Move, frozen=True):
    """What is done with an open offer, named by its number."""

    answers: ClassVar[bool] = False

    number: int


class Accept(Reply, frozen=True, tag="accept"):
    """Make the trade that the other side offers."""


class Decline(Reply, frozen=True, tag="decline"):
    """Turn down the other side's offer."""


class Withdraw(Reply, frozen=True, tag="withdraw"):
    """Take back one's own offer."""


RatMove = Hide | Order | Offer | Accept | Decline | Withdraw

PLACEMENTS: dict[str, type[Placement]] = {
    "blue": Investigate,
    "green": Press,
    "red": Raid,
    "claim": Claim,
}
REPLIES = (Accept, Decline, Withdraw)
PASS = Order((Pass(),))
