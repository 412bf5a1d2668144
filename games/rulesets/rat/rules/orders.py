"""What each order does (rules 11 to 23)."""

from collections.abc import Callable
from itertools import filterfalse
from typing import Any

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.rat.rules.countries import NEIGHBOURS, RUSSIA, Country
from games.rulesets.rat.rules.facts import (
    Added,
    Arrival,
    Claimed,
    Haul,
    Investigated,
    Moved,
    Passed,
    Peeked,
    Pressed,
    Raided,
    Thwarted,
)
from games.rulesets.rat.rules.legality import (
    OBSTACLES,
    claims_for_free,
    colour_moved,
    has_room,
    lying,
)
from games.rulesets.rat.rules.moves import (
    Add,
    Choice,
    Claim,
    Investigate,
    Order,
    Pass,
    Press,
    Raid,
    Transfer,
)
from games.rulesets.rat.rules.mutable_state import MutableState
from games.rulesets.rat.rules.tokens import Colour, Pile

Pick = tuple[Haul, Colour | None]  # what all see of a raid's haul, and what it is


def carry_out(table: MutableState, seat: Seat, order: Order, dice: Dice) -> None:
    """Rule 8: the first choice that is still possible. A void order looks like a pass."""
    thwarted: tuple[Choice, ...] = ()
    for choice in order.choices:
        if not OBSTACLES[type(choice)](table, seat, choice):
            break
        thwarted += (choice,)
    else:
        choice = Pass()
    if thwarted:
        table.whisper(Thwarted(thwarted), seat)
    _RULES[type(choice)](table, seat, choice, dice)


def pass_(table: MutableState, seat: Seat, _choice: Pass, _dice: Dice) -> None:
    table.announce(Passed(seat))


def move(table: MutableState, _rat: Seat, transfer: Transfer, _dice: Dice) -> None:
    """Rules 11 and 12: everyone sees the route, and the colour only of a token that is face up."""
    colour = colour_moved(table, transfer)
    face_down, _ = lying(table, transfer.origin, colour)
    leaves_face_up = transfer.up or not face_down
    lift = table.lift_face_up if leaves_face_up else table.lift_face_down
    lift(transfer.origin, yellow=colour == "yellow")
    arrival = _arrive(table, transfer.target, colour)
    seen = leaves_face_up or arrival != "down"
    table.show(Moved(transfer.origin, transfer.target, colour if seen else None, arrival))
    if not seen:
        table.whisper(Peeked(colour), table.rat)


def arrival_at(pile: Pile, colour: Colour) -> Arrival:
    """Rules 21 to 23: a green burns the token; a red or a blue turns it face up."""
    if pile.green:
        return "burned"
    if pile.red and colour == "yellow":
        return "loose"
    return "up" if pile.red or pile.blue else "down"


def _arrive(table: MutableState, country: Country, colour: Colour) -> Arrival:
    arrival = arrival_at(table.pile(country), colour)
    yellow, white = (1, 0) if colour == "yellow" else (0, 1)
    if arrival == "burned":
        table.burn(yellow=yellow, white=white)
    elif arrival == "down":
        table.lay_face_down(country, yellow=colour == "yellow")
    else:
        table.put(country, yellow=yellow, white=white, loose=int(arrival == "loose"))
    return arrival


def add(table: MutableState, _rat: Seat, choice: Add, _dice: Dice) -> None:
    """Rule 13: one more face-down token in Russia, whatever else lies there."""
    colour = choice.colour
    table.lay_face_down(RUSSIA, yellow=colour == "yellow")
    table.added += 1
    table.yellows_added += colour == "yellow"
    table.show(Added())
    table.whisper(Peeked(colour), table.rat)


def investigate(table: MutableState, seat: Seat, choice: Investigate, _dice: Dice) -> None:
    """Rule 15: the tokens there are turned face up at the end of the turn."""
    country = choice.country
    table.give(seat, blue=-1)
    table.put(country, blue=1)
    table.investigated += (country,)
    table.show(Investigated(seat, country))


def claim(table: MutableState, seat: Seat, choice: Claim, _dice: Dice) -> None:
    """Rules 16 and 22: a face-up yellow for a blue, or a loose one for nothing."""
    country = choice.country
    free = claims_for_free(table, seat, country)
    if not free:
        table.give(seat, blue=-1)
        table.put(country, blue=1)
    table.lift_face_up(country, yellow=True)
    table.give(seat, capital=1)
    table.show(Claimed(seat, country, free))


def press(table: MutableState, seat: Seat, choice: Press, _dice: Dice) -> None:
    """Rule 17: the country is sealed, and burns at the end of the turn."""
    country = choice.country
    table.give(seat, green=-1)
    table.seal((country,))
    table.show(Pressed(seat, country))


def raid(table: MutableState, raider: Seat, choice: Raid, dice: Dice) -> None:
    """Rules 19 and 20: take one token. The neighbours are sealed, unless a blue lay there."""
    country = choice.country
    pile = table.pile(country)
    table.give(raider, red=-1)
    table.put(country, red=1)
    sealed = () if pile.blue else _seal_neighbours(table, country)
    pick = _rats_pick if raider == table.rat else _hunters_pick
    haul, colour = pick(table, country, pile, dice)
    table.show(Raided(raider, country, haul, sealed))
    if colour:
        _pocket(table, raider, country, colour, face_up=haul != "unseen")
        if pile.size == 1:
            table.emptied += (country,)


def _hunters_pick(table: MutableState, country: Country, pile: Pile, dice: Dice) -> Pick:
    """Rule 19: a face-up yellow, else a face-down token by lot, else a face-up white."""
    if pile.yellow:
        return "yellow", "yellow"
    if pile.down:
        yellows = table.hidden.get(country, 0)
        is_yellow = dice.below(pile.down) < yellows if 0 < yellows < pile.down else yellows
        return "unseen", "yellow" if is_yellow else "white"
    return ("white", "white") if pile.white else ("nothing", None)


def _rats_pick(table: MutableState, country: Country, pile: Pile, _dice: Dice) -> Pick:
    """Rule 14: a yellow if his hand has room, else a white."""
    hidden = table.hidden.get(country, 0)
    if has_room(table, table.rat) and (pile.yellow or hidden):
        return "yellow" if pile.yellow else "unseen", "yellow"
    if pile.down > hidden:
        return "unseen", "white"
    return ("white", "white") if pile.white else ("nothing", None)


def _pocket(
    table: MutableState, raider: Seat, country: Country, colour: Colour, *, face_up: bool
) -> None:
    yellow = colour == "yellow"
    if face_up:
        table.lift_face_up(country, yellow=yellow)
        table.give(raider, capital=yellow)
        table.whites_taken += not yellow
    else:
        table.lift_face_down(country, yellow=yellow)
        table.give(raider, unseen=1, loot=yellow)
        table.whisper(Peeked(colour), *sorted({raider, table.rat}))


def _seal_neighbours(table: MutableState, country: Country) -> tuple[Country, ...]:
    fresh = tuple(filterfalse(table.sealed.__contains__, NEIGHBOURS[country]))
    table.seal(fresh)
    table.greens_from_box += len(fresh)
    return fresh


_RULES: dict[type[Choice], Callable[[MutableState, Seat, Any, Dice], None]] = {
    Pass: pass_,
    Transfer: move,
    Add: add,
    Investigate: investigate,
    Claim: claim,
    Press: press,
    Raid: raid,
}
