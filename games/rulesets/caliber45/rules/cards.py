"""The three decks, and arithmetic on a hand."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

Weapon = Literal["1", "2", "3", "cactus", "coyote", "mustang"]
Hand = tuple[Weapon, ...]  # sorted, so that its order tells nothing
Volley = tuple[int, ...]  # bullet cards spent together, each by its number

HAND_SIZE = 6
BRIBE = 50_000
TOKEN_PRICE = 50_000
TOKENS_PER_DEATH = 3


class MoneyCard(Struct, frozen=True):
    count: int
    kind: Literal["loot", "sheriff", "indians", "dynamite"]
    loot: int = 0
    bullets: int = 0


class Decks(Struct, frozen=True):
    bail_tokens: int
    weapons: dict[Weapon, int]
    cowboys: dict[int, int]
    money: dict[str, MoneyCard]


DECKS = msgspec.toml.decode(Path(__file__).with_name("decks.toml").read_bytes(), type=Decks)
MONEY = DECKS.money

WEAPON_DECK = tuple(Counter(DECKS.weapons).elements())
COWBOY_DECK = tuple(Counter(DECKS.cowboys).elements())
MONEY_DECK = tuple(name for name, card in MONEY.items() for _ in range(card.count))

BULLET_CARDS: dict[int, Weapon] = {1: "1", 2: "2", 3: "3"}


# There are fewer than a thousand different hands, so these caches stay small.
@cache
def bullets_in(hand: Hand) -> Volley:
    """The hand's bullet cards, smallest first."""
    return tuple(int(card) for card in hand if card.isdigit())


@cache
def firepower(hand: Hand) -> int:
    return sum(bullets_in(hand))


@cache
def volleys(hand: Hand) -> tuple[Volley, ...]:
    """Every different way to spend bullets: smallest total first, then most cards first."""
    bullets = bullets_in(hand)
    ways = {way for size in range(len(bullets)) for way in combinations(bullets, size + 1)}
    return tuple(sorted(ways, key=lambda way: (sum(way), -len(way), way)))


@cache
def cheapest_volley(hand: Hand, needed: int) -> Volley:
    """The smallest total that is enough, in as many cards as can be; empty if there is none."""
    return next((volley for volley in volleys(hand) if sum(volley) >= needed), ())


def holds(hand: Hand, volley: Iterable[int]) -> bool:
    return tuple(sorted(volley)) in volleys(hand)


def cards_of(volley: Volley) -> Hand:
    return tuple([BULLET_CARDS[number] for number in volley])


def without(hand: Hand, cards: Iterable[Weapon]) -> Hand:
    kept = list(hand)
    for card in cards:
        kept.remove(card)
    return tuple(kept)
