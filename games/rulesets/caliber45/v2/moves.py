"""The moves that sealed orders add, and how they relate to those of the table game."""

from typing import Annotated, ClassVar

from msgspec import Meta

from games.engine.values import Move, Seat
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.v2.state import MOST_BULLETS, Options


class Planning(Move, frozen=True):
    """A plan may be changed in reply to any letter, and may stand beside an answer."""

    answers: ClassVar[bool] = False
    timeless: ClassVar[bool] = True


class Lead(Planning, frozen=True, tag="lead"):
    """Plan to lead with no bail and this many bullets in hand. Null: only when forced to."""

    at: Annotated[int, Meta(ge=1, le=MOST_BULLETS)] | None


class RobNext(Planning, frozen=True, tag="rob-next"):
    """Lead on your next arming turn, whatever your hand. With sealed orders `rob` means this."""

    place: int | None = None


class Fight(Move, frozen=True, tag="fight"):
    """A sealed order to shoot, at this rival first, spending at most so many bullets."""

    target: Seat | None = None
    limit: int | None = None


class Pass(Move, frozen=True, tag="pass"):
    """With sealed orders: keep your plan, stay or flee. At a table: draw."""


AnyMove = moves.AnyMove | Lead | RobNext | Fight | Pass


def construe(options: Options, move: AnyMove) -> AnyMove:
    return as_sealed(move) if options.are_sealed else as_table(move)


def as_sealed(move: AnyMove) -> AnyMove:
    match move:
        case moves.Rob(place):
            return RobNext(place)
        case moves.Shoot((), target):
            return Fight(target)
    return move


def as_table(move: AnyMove) -> AnyMove:
    match move:
        case RobNext(place):
            return moves.Rob(place)
        case Fight(target, None):
            return moves.Shoot((), target)
        case Pass():
            return moves.Draw()
    return move
