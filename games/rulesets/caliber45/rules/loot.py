"""Dividing the loot, and winning."""

from msgspec.structs import replace

from games.engine.values import Seat
from games.rulesets.caliber45.rules.cards import MONEY, TOKEN_PRICE
from games.rulesets.caliber45.rules.facts import Looted, Won
from games.rulesets.caliber45.rules.piles import renew_money
from games.rulesets.caliber45.rules.riders import next_rider
from games.rulesets.caliber45.rules.state import Scene, State


def last_to_act(state: State) -> Seat:
    """20. The rider still there who acted last; if none acted, the next after the killer."""
    robbery = state.ongoing
    for seat in reversed(robbery.acted):
        if seat in robbery.riders:
            return seat
    return next_rider(state, robbery.acted[0])


def divide_loot(state: State, scene: Scene) -> State:
    """20, 21. One cowboy takes it all, and his bail comes out of it first."""
    seat, loot = last_to_act(state), MONEY[state.ongoing.card].loot
    player = state.players[seat]
    tokens = min(player.bail, loot // TOKEN_PRICE)
    purse = player.purse + loot - tokens * TOKEN_PRICE
    scene.announce(Looted(seat, loot, tokens * TOKEN_PRICE, purse))
    state = state.with_player(seat, replace(player, bail=player.bail - tokens, purse=purse))
    state = replace(state, tokens=state.tokens + tokens)
    return win(state, seat, scene) if purse >= state.table.target else end_robbery(state, scene)


def end_robbery(state: State, scene: Scene) -> State:
    """22. Arming goes on with the player after the leader."""
    actor = state.table.after(state.ongoing.leader)[0]
    state = replace(state, stage="arming", actor=actor, turn=state.turn + 1, robbery=None)
    return renew_money(state, scene)


def win(state: State, seat: Seat, scene: Scene) -> State:
    """25, 26. One purse has reached the target, and its owner's team shares the win."""
    sides = state.table.sides
    team = tuple(member for member, side in enumerate(sides) if side == sides[seat])
    scene.announce(Won(seat, team))
    return replace(state, stage="over", robbery=None, winners=team)
