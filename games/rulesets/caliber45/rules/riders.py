"""What a rider can do or suffer at any stage of a robbery."""

from msgspec.structs import replace

from games.engine.values import Refusal, Seat
from games.rulesets.caliber45.rules import refusals
from games.rulesets.caliber45.rules.cards import (
    TOKENS_PER_DEATH,
    bullets_in,
    cards_of,
    cheapest_volley,
    holds,
)
from games.rulesets.caliber45.rules.facts import Died, Escaped, Fired, Foe, Hired
from games.rulesets.caliber45.rules.moves import Fire
from games.rulesets.caliber45.rules.piles import spend, take
from games.rulesets.caliber45.rules.state import Pile, Scene, State


def next_rider(state: State, seat: Seat) -> Seat:
    """The first rider still there, clockwise from a seat."""
    return min(state.ongoing.riders, key=state.table.after(seat).index)


def leave(state: State, seats: tuple[Seat, ...]) -> State:
    robbery = state.ongoing
    riders = tuple([rider for rider in robbery.riders if rider not in seats])
    return replace(state, robbery=replace(robbery, riders=riders))


def fire(state: State, seat: Seat, move: Fire, at: Foe, scene: Scene) -> State | Refusal:
    """15. Whole cards are spent, and must be enough. With none named, as few bullets as will do."""
    hand, needed = state.players[seat].hand, state.ongoing.needed
    if move.bullets and not holds(hand, move.bullets):
        return refusals.not_held(bullets_in(hand))
    volley = move.bullets or cheapest_volley(hand, needed)
    if sum(volley) < needed:
        return refusals.TOO_FEW.about(needed=needed, offered=sum(volley or bullets_in(hand)))
    scene.announce(Fired(seat, volley, at))
    return spend(state, seat, cards_of(volley))


def escape(state: State, seat: Seat, scene: Scene) -> State | Refusal:
    """11, 12, 19. Discard a mustang and leave the robbery alive."""
    if "mustang" not in state.players[seat].hand:
        return refusals.NO_MUSTANG
    scene.announce(Escaped(seat))
    return leave(spend(state, seat, ("mustang",)), (seat,))


def die(state: State, seats: tuple[Seat, ...], scene: Scene) -> State:
    """23, 24. All the dead are discarded; then each player takes a new cowboy, under bail."""
    players, pile = list(state.players), state.cowboys
    tokens = state.tokens + sum([players[seat].bail for seat in seats])
    pile = Pile(pile.cards, pile.discards + tuple([players[seat].cowboy for seat in seats]))
    hired, pile = take(pile, len(seats), "cowboys", scene)
    for seat, cowboy in zip(seats, hired, strict=True):
        bail = min(TOKENS_PER_DEATH, tokens)
        tokens -= bail
        players[seat] = replace(players[seat], cowboy=cowboy, seen=False, bail=bail)
        scene.announce(Died(seat, bail))
        scene.whisper(seat, Hired(cowboy))
    return leave(replace(state, players=tuple(players), cowboys=pile, tokens=tokens), seats)
