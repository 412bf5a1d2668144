"""When a choice is possible (rules 10 to 22).

The referee asks when an order is given and again when its moment comes. Bots and forms ask the
same questions of a view, so the answer for a hunter cannot rest on a secret.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from games.engine.values import Refusal, Seat
from games.rulesets.rat import refusals
from games.rulesets.rat.countries import COUNTRIES, NEIGHBOURS, RUSSIA, Country, out_of, within
from games.rulesets.rat.moves import (
    Add,
    Choice,
    Claim,
    Investigate,
    Pass,
    Placement,
    Press,
    Transfer,
)
from games.rulesets.rat.tokens import RAT_HAND_LIMIT, UNTOUCHED, Board, Colour, Hand

# Where capital can be hidden or moved.
ABROAD = tuple(country for country in COUNTRIES if country != RUSSIA)


class Scene(Protocol):
    """A state, a table or a view."""

    @property
    def rat(self) -> Seat: ...
    @property
    def board(self) -> Board: ...
    @property
    def hands(self) -> Sequence[Hand]: ...
    @property
    def sealed(self) -> Collection[Country]: ...
    @property
    def investigated(self) -> Collection[Country]: ...
    @property
    def emptied(self) -> Collection[Country]: ...
    @property
    def hidden(self) -> Mapping[Country, int]: ...
    @property
    def loot(self) -> Sequence[int]: ...


def obstacle(scene: Scene, seat: Seat, choice: Choice) -> Refusal | None:
    """Why the choice is not possible now, if it is not."""
    if isinstance(choice, Pass):
        return None
    if not isinstance(choice, (Transfer, Add)):
        return off_the_map(choice.country) or _placement_obstacle(scene, seat, choice)
    if seat != scene.rat:
        return refusals.RAT_ONLY
    if isinstance(choice, Add):
        return seal_on(scene, RUSSIA)
    return (
        off_the_map(choice.origin)
        or off_the_map(choice.target)
        or seal_on(scene, choice.origin)
        or _transfer_obstacle(scene, choice)
    )


def off_the_map(country: str) -> Refusal | None:
    return None if country in NEIGHBOURS else refusals.NO_SUCH_COUNTRY.about(code=country[:20])


def seal_on(scene: Scene, country: Country) -> Refusal | None:
    """Rule 18: nothing leaves a sealed country, and nothing is placed there."""
    return refusals.SEALED.about(within=within(country)) if country in scene.sealed else None


def has_room(scene: Scene, seat: Seat) -> bool:
    """Rule 14: only the Rat's hand has a limit."""
    return seat != scene.rat or scene.hands[seat].capital + scene.loot[seat] < RAT_HAND_LIMIT


def claims_for_free(scene: Scene, seat: Seat, country: Country) -> bool:
    """Rule 22: a loose yellow costs a hunter nothing, unless its country is sealed."""
    loose = scene.board.get(country, UNTOUCHED).loose
    return loose > 0 and seat != scene.rat and country not in scene.sealed


def lying(scene: Scene, country: Country, colour: Colour) -> tuple[int, int]:
    """How many tokens of a colour lie face down and face up. Only the Rat may be told."""
    pile, hidden = scene.board.get(country, UNTOUCHED), scene.hidden.get(country, 0)
    return (hidden, pile.yellow) if colour == "yellow" else (pile.down - hidden, pile.white)


def colour_moved(scene: Scene, transfer: Transfer) -> Colour:
    return transfer.colour or (
        "yellow" if any(lying(scene, transfer.origin, "yellow")) else "white"
    )


def _transfer_obstacle(scene: Scene, transfer: Transfer) -> Refusal | None:
    origin = transfer.origin
    if transfer.target == RUSSIA:
        return refusals.INTO_RUSSIA
    if transfer.target == origin:
        return refusals.SAME_COUNTRY
    colour = colour_moved(scene, transfer)
    if not transfer.colour and colour == "yellow" and any(lying(scene, origin, "white")):
        return refusals.WHICH_COLOUR.about(within=within(origin))
    down, up = lying(scene, origin, colour)
    if not up and (transfer.up or not down):
        return refusals.NOTHING_TO_MOVE.about(within=within(origin))
    return None


def _placement_obstacle(scene: Scene, seat: Seat, choice: Placement) -> Refusal | None:
    country, hand = choice.country, scene.hands[seat]
    if isinstance(choice, Claim):
        return _claim_obstacle(scene, seat, country)
    if isinstance(choice, Investigate):
        if country in scene.investigated:
            return refusals.ALREADY_INVESTIGATED.about(within=within(country))
        tokens, colour = hand.blue, refusals.BLUE
    elif isinstance(choice, Press):
        tokens, colour = hand.green, refusals.GREEN
    else:
        if country in scene.emptied:
            return refusals.ALREADY_EMPTIED.about(out_of=out_of(country))
        tokens, colour = hand.red, refusals.RED
    return seal_on(scene, country) if tokens else refusals.NO_TOKEN.about(colour=colour)


def _claim_obstacle(scene: Scene, seat: Seat, country: Country) -> Refusal | None:
    if not scene.board.get(country, UNTOUCHED).yellow:
        return refusals.NOTHING_TO_CLAIM.about(within=within(country))
    if not scene.hands[seat].blue and not claims_for_free(scene, seat, country):
        return refusals.NO_TOKEN.about(colour=refusals.BLUE)
    return None if has_room(scene, seat) else refusals.HAND_FULL
