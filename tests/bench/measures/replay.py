"""Moves a second from the first state to the last, in memory and on one core.

The peer's reducer signs nothing, so the target is for the replay that rebuilds a state. The one
that `audit` and `verify` use, which also works out every digest, stands beside it.
"""

import statistics
import time
from collections import deque
from functools import partial

from tests.bench import node, scripts
from tests.bench.figures import Figure, Row, at_least, interleaved

GAMES = 32
SECONDS = 0.3  # of a round, at least
SPLIT = 3  # short rounds for each that was asked for, so that the sides share the same weather


def measure(rounds):
    played = {
        name: [scripts.whole_game(name, seed) for seed in range(GAMES)] for name in scripts.RULESETS
    }
    length = round(statistics.mean(each.length for games in played.values() for each in games))
    with node.driver() as driver:
        sides = {
            (name, way): partial(rate, our_replay(games, way))
            for way in (last_state, last_signed_state)
            for name, games in played.items()
        }
        found = interleaved(
            SPLIT * rounds, sides | {"peer": partial(rate, peer_replay(driver, length))}
        )
    peer = Figure(found.pop("peer"), "/s")
    for (name, way), rates in found.items():
        ours = Figure(rates, "/s")
        if way is last_state:
            yield Row(f"replay.{name}", f"replay, {name}", ours, beside=peer, target=at_least(10))
        else:
            yield Row(f"signed.{name}", f"  with every digest, {name}", ours, beside=peer)


def last_state(match, log):
    return deque(match.states(log), 1).pop()


def last_signed_state(match, log):
    return deque(match.replay(log), 1).pop().position.state


def our_replay(games, way):
    logs = [[(entry.seat, entry.move) for entry in game.entries[1:]] for game in games]
    moves = sum(game.length for game in games)

    def replay():
        for game, log in zip(games, logs, strict=True):
            assert way(game.match, log) == game.entries[-1].position.state
        return moves

    return replay


def peer_replay(driver, length):
    def replay():
        driver("reduce", games=GAMES, moves=length)
        return GAMES * length

    return replay


def rate(replay):
    began, moves = time.perf_counter(), 0
    while (seconds := time.perf_counter() - began) < SECONDS:
        moves += replay()
    return moves / seconds
