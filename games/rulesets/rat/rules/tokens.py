"""The tokens: how they lie in a country, in a hand and in an offer."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from games.rulesets.rat.rules.countries import Country

Colour = Literal["yellow", "white"]
COLOURS: tuple[Colour, ...] = ("yellow", "white")

CAPITAL = 20
TOKENS_OF_A_COLOUR = 10
RAT_HAND_LIMIT = 2


class Pile(Struct, frozen=True, omit_defaults=True, gc=False):
    """What everyone can see in one country."""

    down: int = 0  # face-down tokens, of either colour
    yellow: int = 0  # face up, the loose ones included
    loose: int = 0
    white: int = 0  # face up
    blue: int = 0
    green: int = 0
    red: int = 0

    @property
    def size(self) -> int:
        """How many yellow and white tokens lie here."""
        return self.down + self.yellow + self.white


# A board lists only the countries where something has happened, in public view.
Board = Mapping[Country, Pile]
UNTOUCHED = Pile(down=1)
FIRST_SEALED = Pile(down=1, green=1)


class Goods(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One side of a trade."""

    capital: int = 0
    blue: int = 0
    green: int = 0
    red: int = 0

    @property
    def coloured(self) -> int:
        return self.blue + self.green + self.red


class Hand(Goods, frozen=True):
    """What everyone can see of a player's tokens: `capital` is what they were seen to gain."""

    unseen: int = 0  # tokens taken face down

    def covers(self, price: Goods) -> bool:
        return self.blue >= price.blue and self.green >= price.green and self.red >= price.red


class Ashes(Struct, frozen=True, omit_defaults=True, gc=False):
    """Everything that has burned."""

    yellow: int = 0
    white: int = 0
    blue: int = 0
    red: int = 0
