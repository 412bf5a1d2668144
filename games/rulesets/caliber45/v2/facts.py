"""The facts that sum up what was played for the players in a sealed game."""

from games.engine.values import Fact, Seat
from games.rulesets.caliber45.rules import facts
from games.rulesets.caliber45.rules.cards import Hand


class Armed(Fact, frozen=True, tag="armed"):
    """It follows the arming turns that it counts."""

    turns: int


class SetOff(Fact, frozen=True, tag="set-off"):
    """It precedes the answers to the challenge."""

    leader: Seat
    followers: tuple[Seat, ...]


class Holding(Fact, frozen=True, tag="holding"):
    """Told only to the player whose cards have changed."""

    hand: Hand
    cowboy: int


class Leading(Fact, frozen=True, tag="leading"):
    """Told only to the leader, who is asked nothing."""


AnyFact = facts.AnyFact | Armed | SetOff | Holding | Leading
