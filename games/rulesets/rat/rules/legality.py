"""When a choice is possible (rules 10 to 22).

The referee asks when an order is given and again when its moment comes. Bots and forms ask the
same questions of a view, so the answer for a hunter cannot rest on a secret.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

from games.engine.values import Refusal, Seat
from games.rulesets.rat.rules import refusals
from games.rulesets.rat.rules.countries import (
    COUNTRIES,
    NEIGHBOURS,
    RUSSIA,
    Country,
    out_of,
    within,
)
from games.rulesets.rat.rules.moves import (
    Add,
    Choice,
    Claim,
    Investigate,
    Pass,
    Press,
    Raid,
    Transfer,
)
from games.rulesets.rat.rules.tokens import RAT_HAND_LIMIT, UNTOUCHED, Board, Colour, Hand

# Where capital can be hidden or moved.
ABROAD = tuple(country for country in COUNTRIES if country != RUSSIA)


class Scene(Protocol):
    """A state, a mutable state or a view."""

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
    return OBSTACLES[type(choice)](scene, seat, choice)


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


def _to_move(scene: Scene, seat: Seat, transfer: Transfer) -> Refusal | None:
    origin, target = transfer.origin, transfer.target
    if seat != scene.rat:
        return refusals.RAT_ONLY
    if refusal := _closed(scene, origin) or off_the_map(target):
        return refusal
    if target in (RUSSIA, origin):
        return refusals.INTO_RUSSIA if target == RUSSIA else refusals.SAME_COUNTRY
    colour = colour_moved(scene, transfer)
    if not transfer.colour and colour == "yellow" and any(lying(scene, origin, "white")):
        return refusals.WHICH_COLOUR.about(within=within(origin))
    down, up = lying(scene, origin, colour)
    if not up and (transfer.up or not down):
        return refusals.NOTHING_TO_MOVE.about(within=within(origin))
    return None


def _to_add(scene: Scene, seat: Seat, _add: Add) -> Refusal | None:
    return seal_on(scene, RUSSIA) if seat == scene.rat else refusals.RAT_ONLY


def _to_place(scene: Scene, seat: Seat, choice: Investigate | Press | Raid) -> Refusal | None:
    """Rules 15, 18 and 19."""
    country, hand, kind = choice.country, scene.hands[seat], type(choice)
    if kind is Raid:
        if not hand.red:
            return refusals.NO_RED
        if country in scene.emptied:
            return refusals.ALREADY_EMPTIED.about(out_of=out_of(country))
    elif kind is Investigate:
        if not hand.blue:
            return refusals.NO_BLUE
        if country in scene.investigated:
            return refusals.ALREADY_INVESTIGATED.about(within=within(country))
    elif not hand.green:
        return refusals.NO_GREEN
    if country in NEIGHBOURS and country not in scene.sealed:  # the usual case, and replay's
        return None
    return _closed(scene, country)


def _to_claim(scene: Scene, seat: Seat, choice: Claim) -> Refusal | None:
    country = choice.country
    if not scene.board.get(country, UNTOUCHED).yellow:
        return off_the_map(country) or refusals.NOTHING_TO_CLAIM.about(within=within(country))
    if not scene.hands[seat].blue and not claims_for_free(scene, seat, country):
        return refusals.NO_BLUE
    return None if has_room(scene, seat) else refusals.HAND_FULL


def _closed(scene: Scene, country: Country) -> Refusal | None:
    return off_the_map(country) or seal_on(scene, country)


OBSTACLES: dict[type[Choice], Callable[[Scene, Seat, Any], Refusal | None]] = {
    Pass: lambda _scene, _seat, _choice: None,
    Transfer: _to_move,
    Add: _to_add,
    Investigate: _to_place,
    Press: _to_place,
    Raid: _to_place,
    Claim: _to_claim,
}
