"""The options, and the whole state of a game.

Frozen values cannot form cycles, so those made on every move are kept from the garbage collector.
"""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.engine import values
from games.engine.dice import Dice
from games.engine.values import News, Seat
from games.rulesets.caliber45.rules.cards import MONEY, Hand, Weapon
from games.rulesets.caliber45.rules.facts import AnyFact, Shot

CardT = TypeVar("CardT")

Teams = tuple[tuple[Seat, ...], ...]
# In "shootout" a rider may shoot; in "defence" the target must answer.
Stage = Literal[
    "arming", "challenge", "sheriff", "indians", "guards", "shootout", "defence", "over"
]
Answer = Literal["ride", "stay"]

SIDES = ("stars", "horseshoes", "diamonds")


class Options(values.Options, frozen=True):
    teams: Teams | None = None
    target: Annotated[int, Meta(ge=300_000, le=2_000_000)] = 1_000_000
    patience: Annotated[int, Meta(ge=0, le=50)] = 5


class Table(Struct, frozen=True):
    """What is fixed at the start."""

    order: tuple[Seat, ...]  # clockwise, from the first player
    sides: tuple[str, ...]
    target: int
    patience: int

    def after(self, seat: Seat) -> tuple[Seat, ...]:
        """Everyone clockwise from a seat, which itself comes last."""
        place = self.order.index(seat) + 1
        return self.order[place:] + self.order[:place]

    def out_of_patience(self, idle: int) -> bool:
        return 0 < self.patience <= idle


class Player(Struct, frozen=True, gc=False):
    hand: Hand
    cowboy: int
    seen: bool = False  # this cowboy has been face up
    bail: int = 0
    purse: int = 0
    idle: int = 0  # arming turns since the start, or since last leading
    answer: Answer | None = None  # to the challenge, while it is sealed


class Pile(Struct, Generic[CardT], frozen=True, gc=False):
    cards: tuple[CardT, ...]  # the top one first
    discards: tuple[CardT, ...] = ()


class Robbery(Struct, frozen=True, gc=False):
    """The robbery under way. All of it is public."""

    leader: Seat
    place: int
    riders: tuple[Seat, ...]  # those still there, clockwise from the leader
    card: str = ""  # empty until it is turned
    acted: tuple[Seat, ...] = ()  # who killed the guards, then each who shot or fired back
    shot: Shot | None = None  # the one that waits for its answer

    @property
    def needed(self) -> int:
        """The bullets that `fire` must spend."""
        return self.shot.strength if self.shot else MONEY[self.card].bullets

    def rivals(self, seat: Seat, sides: tuple[str, ...]) -> list[Seat]:
        return [rider for rider in self.riders if sides[rider] != sides[seat]]


class State(Struct, frozen=True, gc=False, kw_only=True):
    table: Table
    players: tuple[Player, ...]
    weapons: Pile[Weapon]
    cowboys: Pile[int]
    money: tuple[str | None, ...]  # by place, from place 1; None where the card is gone
    used: tuple[str, ...] = ()
    tokens: int  # in the supply
    stage: Stage = "arming"
    actor: Seat  # whose move it is; in the challenge, the leader
    turn: int = 1
    question: int = 1  # counts the questions put, to name decisions
    robbery: Robbery | None = None
    steps: tuple[AnyFact, ...] = ()  # the public facts of this robbery, or of the last one
    winners: tuple[Seat, ...] = ()

    def with_player(self, seat: Seat, player: Player) -> "State":
        players = list(self.players)
        players[seat] = player
        return replace(self, players=tuple(players))

    @property
    def ongoing(self) -> Robbery:
        """The robbery, for rules that apply only during one."""
        assert self.robbery is not None
        return self.robbery


class Scene:
    """What the rules need beside the state during one event: its dice, and a place for news."""

    __slots__ = ("dice", "news", "public")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.news: list[News] = []
        self.public: list[AnyFact] = []

    def announce(self, fact: AnyFact) -> None:
        self.news.append(News(fact))
        self.public.append(fact)

    def whisper(self, seat: Seat, fact: AnyFact) -> None:
        self.news.append(News(fact, (seat,)))
