"""What is sent to make a game and to fill its seats."""

from typing import Annotated

from msgspec import Meta

from api.shapes.common import Address, AnyOptions, Body, Number, RulesetName
from games.services.lobby import forming

TurnSeconds = Annotated[int, Meta(ge=forming.SHORTEST_TURN, le=forming.LONGEST_TURN)]
Luck = Annotated[str, Meta(description="Any text. It is mixed into the game's dice.")]


class NewGame(Body):
    """Seats count from 0: the host, the invited as listed, the bots, the empty ones."""

    ruleset: RulesetName
    invite: list[Address] = []
    bots: Number = 0
    empty_seats: Number = 0
    options: AnyOptions = {}
    turn_seconds: TurnSeconds = forming.DEFAULT_TURN
    public: bool = False
    open: bool = False
    luck: Luck = ""


class GameChanges(Body):
    """What is left out stays as it is, and so does each option that is not named."""

    options: AnyOptions | None = None
    turn_seconds: TurnSeconds | None = None
    public: bool | None = None
    open: bool | None = None


class Joining(Body):
    name: Annotated[str, Meta(description="Your name at this table.", examples=["Ann"])] = ""
    luck: Luck = ""


class Invitations(Body):
    invite: Annotated[list[Address], Meta(min_length=1)]


class NewBots(Body):
    count: Annotated[int, Meta(ge=1)] = 1


class Substitution(Body):
    seat: Number
    email: Address
