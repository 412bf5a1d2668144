"""Moves a second from the first state to the last, in memory and on one core."""

import statistics
import time
from functools import partial

from tests.bench import node, scripts
from tests.bench.figures import Figure, Row, at_least, interleaved

GAMES = 32
SECONDS = 0.7  # of a round, at least


def measure(rounds):
    played = {
        name: [scripts.whole_game(name, seed) for seed in range(GAMES)] for name in scripts.RULESETS
    }
    length = round(statistics.mean(each.length for games in played.values() for each in games))
    with node.driver() as driver:
        sides = {name: partial(rate, our_replay(games)) for name, games in played.items()}
        found = interleaved(rounds, sides | {"peer": partial(rate, peer_replay(driver, length))})
    peer = Figure(found.pop("peer"), "/s")
    for name, rates in found.items():
        ours = Figure(rates, "/s")
        yield Row(f"replay.{name}", f"replay, {name}", ours, beside=peer, target=at_least(10))


def our_replay(games):
    logs = [[(entry.seat, entry.move) for entry in game.entries[1:]] for game in games]
    moves = sum(game.length for game in games)

    def replay():
        for game, log in zip(games, logs, strict=True):
            *_, last = game.match.replay(log)
            assert last.position.digest == game.entries[-1].position.digest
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
