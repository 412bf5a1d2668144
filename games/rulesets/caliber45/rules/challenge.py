"""The challenge: who comes along."""

from msgspec.structs import replace

from games.engine.values import Seat
from games.rulesets.caliber45.rules.facts import Rode, Stayed
from games.rulesets.caliber45.rules.moves import Ride, Stay
from games.rulesets.caliber45.rules.state import Answer, Scene, State


def answer(state: State, seat: Seat, move: Ride | Stay, scene: Scene) -> State:
    """10. Every other player answers in secret, and may think again until the last has."""
    sealed: Answer = "ride" if isinstance(move, Ride) else "stay"
    return state.with_player(seat, replace(state.players[seat], answer=sealed))


def show_answers(state: State, scene: Scene) -> State:
    """10. The answers are shown together, and those who ride turn their cowboys face up."""
    robbery, players = state.ongoing, list(state.players)
    riders, stayed = [robbery.leader], []
    for seat in state.table.after(robbery.leader)[:-1]:
        player = players[seat]
        if player.answer == "ride":
            riders.append(seat)
            players[seat] = replace(player, answer=None, seen=True)
            scene.announce(Rode(seat, player.cowboy))
        else:
            stayed.append(seat)
            players[seat] = replace(player, answer=None)
    if stayed:
        scene.announce(Stayed(tuple(stayed)))
    return replace(state, players=tuple(players), robbery=replace(robbery, riders=tuple(riders)))
