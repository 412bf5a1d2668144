"""Arming: one action each, clockwise."""

from msgspec.structs import replace

from games.engine.values import Refusal, Seat
from games.rulesets.caliber45.rules import refusals
from games.rulesets.caliber45.rules.cards import BULLET_CARDS, HAND_SIZE, bullets_in
from games.rulesets.caliber45.rules.facts import (
    Called,
    Discarded,
    Drew,
    LiftedBail,
    Passed,
    ShotCoyote,
)
from games.rulesets.caliber45.rules.moves import Bail, Coyote, Discard, Draw, Rob
from games.rulesets.caliber45.rules.piles import spend, take
from games.rulesets.caliber45.rules.state import Robbery, Scene, State


def discard(state: State, seat: Seat, move: Discard, scene: Scene) -> State | Refusal:
    """5. Throw away any one card but a coyote."""
    if move.card == "coyote":
        return refusals.COYOTE_STAYS
    if move.card not in state.players[seat].hand:
        return refusals.NO_SUCH_CARD
    scene.announce(Discarded(seat, move.card))
    return end_turn(spend(state, seat, (move.card,)), seat, scene)


def coyote(state: State, seat: Seat, move: Coyote, scene: Scene) -> State | Refusal:
    """6. Get rid of a coyote by spending one bullet card: the smallest, if none is named."""
    hand = state.players[seat].hand
    if "coyote" not in hand:
        return refusals.NO_COYOTE
    if not (bullets := bullets_in(hand)):
        return refusals.NO_BULLETS
    spent = bullets[0] if move.bullets is None else move.bullets
    if spent not in bullets:
        return refusals.not_held(bullets)
    scene.announce(ShotCoyote(seat, spent))
    return end_turn(spend(state, seat, ("coyote", BULLET_CARDS[spent])), seat, scene)


def bail(state: State, seat: Seat, move: Bail, scene: Scene) -> State | Refusal:
    """7. Take one bail token off your cowboy. It costs the turn and no money."""
    player = state.players[seat]
    if not player.bail:
        return refusals.NO_BAIL
    scene.announce(LiftedBail(seat, player.bail - 1))
    state = state.with_player(seat, replace(player, bail=player.bail - 1))
    return end_turn(replace(state, tokens=state.tokens + 1), seat, scene)


def draw(state: State, seat: Seat, move: Draw, scene: Scene) -> State:
    """8. Do nothing but fill the hand, which may be full already."""
    scene.announce(Passed(seat, HAND_SIZE - len(state.players[seat].hand)))
    return end_turn(state, seat, scene)


def end_turn(state: State, seat: Seat, scene: Scene) -> State:
    """8. The hand is filled to six, and the turn passes clockwise."""
    player = state.players[seat]
    drawn, weapons = take(state.weapons, HAND_SIZE - len(player.hand), "weapons", scene)
    if drawn:
        scene.whisper(seat, Drew(tuple(sorted(drawn))))
    hand = tuple(sorted(player.hand + drawn))
    state = state.with_player(seat, replace(player, hand=hand, idle=player.idle + 1))
    return replace(state, weapons=weapons, actor=state.table.after(seat)[0], turn=state.turn + 1)


def rob(state: State, seat: Seat, move: Rob, scene: Scene) -> State | Refusal:
    """9. Turn your cowboy face up and lead a robbery of the named place, or of the lowest."""
    place = move.place
    if place is None:
        place = next(number for number, card in enumerate(state.money, 1) if card)
    elif not (1 <= place <= len(state.money) and state.money[place - 1]):
        return refusals.empty_place(state.money)
    player = state.players[seat]
    scene.announce(Called(seat, player.cowboy, place))
    state = state.with_player(seat, replace(player, seen=True, idle=0))
    return replace(state, stage="challenge", robbery=Robbery(seat, place, (seat,)), steps=())
