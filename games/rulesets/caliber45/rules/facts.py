"""What can happen. A fact is public unless it says otherwise."""

from typing import Literal

from games.engine.values import Fact, Seat
from games.rulesets.caliber45.rules.cards import Hand, Volley, Weapon

Deck = Literal["weapons", "cowboys", "money"]
Foe = Literal["indians", "guards", "shooter"]


class Seated(Fact, frozen=True, tag="seated"):
    order: tuple[Seat, ...]  # clockwise, from the first player
    sides: tuple[str, ...]


class Drew(Fact, frozen=True, tag="drew"):
    """Told only to the player who drew."""

    cards: Hand


class Hired(Fact, frozen=True, tag="hired"):
    """Told only to the player whose new cowboy it is."""

    cowboy: int


class Reshuffled(Fact, frozen=True, tag="reshuffled"):
    deck: Deck


class Discarded(Fact, frozen=True, tag="discarded"):
    seat: Seat
    card: Weapon


class ShotCoyote(Fact, frozen=True, tag="shot-coyote"):
    seat: Seat
    bullets: int


class LiftedBail(Fact, frozen=True, tag="lifted-bail"):
    seat: Seat
    left: int


class Passed(Fact, frozen=True, tag="passed"):
    seat: Seat
    drawn: int


class Called(Fact, frozen=True, tag="called"):
    """A robbery begins."""

    seat: Seat
    cowboy: int
    place: int


class Rode(Fact, frozen=True, tag="rode"):
    seat: Seat
    cowboy: int


class Stayed(Fact, frozen=True, tag="stayed"):
    seats: tuple[Seat, ...]


class Turned(Fact, frozen=True, tag="turned"):
    card: str


class Paid(Fact, frozen=True, tag="paid"):
    seat: Seat


class Fired(Fact, frozen=True, tag="fired"):
    seat: Seat
    bullets: Volley
    at: Foe


class Escaped(Fact, frozen=True, tag="escaped"):
    seat: Seat


class Died(Fact, frozen=True, tag="died"):
    seat: Seat
    bail: int  # the tokens on the new cowboy


class Shot(Fact, frozen=True, tag="shot"):
    seat: Seat
    target: Seat
    bullets: Volley
    strength: int


class Fled(Fact, frozen=True, tag="fled"):
    seat: Seat


class Looted(Fact, frozen=True, tag="looted"):
    seat: Seat
    loot: int
    bail: int  # the dollars of it that went on bail
    purse: int


class LostLoot(Fact, frozen=True, tag="lost-loot"):
    loot: int


class Won(Fact, frozen=True, tag="won"):
    seat: Seat
    team: tuple[Seat, ...]


ArmingFact = Discarded | ShotCoyote | LiftedBail | Passed
AttackFact = Called | Rode | Stayed | Turned | Paid | Fired | Escaped | Died
LootFact = Shot | Fled | Looted | LostLoot | Won
AnyFact = Seated | Drew | Hired | Reshuffled | ArmingFact | AttackFact | LootFact
