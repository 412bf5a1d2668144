"""The attack: facing the money card."""

from msgspec.structs import replace

from games.engine.values import Refusal, Seat
from games.rulesets.caliber45.rules import refusals, shootout
from games.rulesets.caliber45.rules.cards import BRIBE, MONEY
from games.rulesets.caliber45.rules.facts import LostLoot, Paid, Turned
from games.rulesets.caliber45.rules.loot import end_robbery
from games.rulesets.caliber45.rules.moves import Die, Fire, Mustang, Pay
from games.rulesets.caliber45.rules.piles import use_money
from games.rulesets.caliber45.rules.riders import die, escape, fire, next_rider
from games.rulesets.caliber45.rules.state import Scene, State


def turn_card(state: State, scene: Scene) -> State:
    """11 to 14. The leader faces the money card, but dynamite kills every rider."""
    robbery = state.ongoing
    name, state = use_money(state, robbery.place)
    scene.announce(Turned(name))
    state = replace(state, robbery=replace(robbery, card=name))
    card = MONEY[name]
    if card.kind == "dynamite":
        return end_robbery(die(state, robbery.riders, scene), scene)
    if card.kind != "loot":
        return replace(state, stage=card.kind)
    if card.bullets:
        return replace(state, stage="guards")
    return shootout.begin(state, robbery.leader, scene)


def pay_sheriff(state: State, seat: Seat, move: Pay, scene: Scene) -> State | Refusal:
    """11. The sheriff takes $50,000, which must be in the purse."""
    player = state.players[seat]
    if player.purse < BRIBE:
        return refusals.NO_MONEY
    scene.announce(Paid(seat))
    return end_robbery(state.with_player(seat, replace(player, purse=player.purse - BRIBE)), scene)


def fire_at_indians(state: State, seat: Seat, move: Fire, scene: Scene) -> State | Refusal:
    """12. The Indians take as many bullets as the card shows."""
    fired = fire(state, seat, move, "indians", scene)
    return fired if isinstance(fired, Refusal) else end_robbery(fired, scene)


def gallop_off(state: State, seat: Seat, move: Mustang, scene: Scene) -> State | Refusal:
    """11, 12. A mustang saves the leader from the sheriff or the Indians."""
    escaped = escape(state, seat, scene)
    return escaped if isinstance(escaped, Refusal) else end_robbery(escaped, scene)


def fall_alone(state: State, seat: Seat, move: Die, scene: Scene) -> State:
    """11, 12. Otherwise the leader's cowboy dies, and the other riders go home unharmed."""
    return end_robbery(die(state, (seat,), scene), scene)


def fire_at_guards(state: State, seat: Seat, move: Fire, scene: Scene) -> State | Refusal:
    """14. The guards take a bullet each."""
    fired = fire(state, seat, move, "guards", scene)
    return fired if isinstance(fired, Refusal) else shootout.begin(fired, seat, scene)


def fall_to_guards(state: State, seat: Seat, move: Die, scene: Scene) -> State:
    """14. The cowboy dies and the next rider must try. If none is left, the loot is lost."""
    state = die(state, (seat,), scene)
    if state.ongoing.riders:
        return replace(state, actor=next_rider(state, seat))
    scene.announce(LostLoot(MONEY[state.ongoing.card].loot))
    return end_robbery(state, scene)
