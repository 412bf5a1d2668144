"""`turnpost simulate`: bots play each other, with no database."""

import json
import os
import time
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from games.engine import codec, registry
from games.engine.commands import fold, number
from games.engine.contract import AnyRuleset, Option
from games.engine.language import Voice
from games.engine.simulation import MAX_MOVES, Plan, Stuck, Tally, simulate
from games.engine.values import Refusal


class Command(BaseCommand):
    help = "Have bots play many games. The last line printed is the result, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("ruleset", help="the name of an installed ruleset")
        add("--players", type=positive, metavar="N", help="default: the fewest that can play")
        add("--games", type=positive, default=100, metavar="N", help="default: %(default)s")
        add("--seed", type=int, default=0, metavar="N", help="the same seed plays the same games")
        add("--jobs", type=positive, metavar="N", help="processes to use; default: one a core")
        add(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="an option of the ruleset; seats count from 0, and teams are written 0,1/2,3",
        )
        add(
            "--random",
            action="append",
            default=[],
            metavar="SIDE|SEAT",
            help="sides or seats, between commas, that play random legal moves against the bots",
        )
        add(
            "--max-moves",
            type=positive,
            default=MAX_MOVES,
            metavar="N",
            help="moves and resolutions after which a game is unfinished; default: %(default)s",
        )

    def handle(self, *, games: int, jobs: int | None, **arguments: Any) -> None:
        plan, tally = read_plan(arguments), Tally()
        console = Console(stderr=True)
        began = time.perf_counter()
        outcomes = simulate(plan, games, min(jobs or cores(), cores()))
        quiet = not console.is_terminal
        try:
            for outcome in track(
                outcomes, "Playing", games, console=console, transient=True, disable=quiet
            ):
                tally.add(outcome)
        except Stuck as error:
            raise CommandError(f"the ruleset is at fault in {error}") from None
        except KeyboardInterrupt:
            raise CommandError(f"stopped after {tally.games} games", returncode=130) from None
        self.report(plan, tally, time.perf_counter() - began)

    def report(self, plan: Plan, tally: Tally, seconds: float) -> None:
        wins = dict(sorted(tally.wins.items()))
        seat_wins = [tally.seat_wins[seat] for seat in range(plan.seats)]
        result = {
            "games": tally.games,
            "finished": tally.finished,
            "moves": tally.moves,
            "rounds": tally.rounds,
            "seconds": round(seconds, 3),
            "wins": wins,
            "seat_wins": seat_wins,
        }
        rows = [("finished", tally.finished), *((f"{side} won", n) for side, n in wins.items())]
        rows += [(f"seat {seat} won", n) for seat, n in enumerate(seat_wins)]
        if plan.random:
            result["against_random"] = {"bots": tally.bot_wins, "random": tally.random_wins}
            rows += [("bots won", tally.bot_wins), ("random players won", tally.random_wins)]
        for label, count in rows:
            self.stdout.write(f"{label:<20}{count:>7} of {tally.games}{count / tally.games:>8.1%}")
        self.stdout.write(f"{'median rounds':<20}{tally.rounds:>7}")
        self.stdout.write(json.dumps(result))


def positive(text: str) -> int:
    if value := number(text.strip()):
        return value
    raise ArgumentTypeError(f"{text!r} is not a whole number from 1 to 999999999")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def read_plan(arguments: dict[str, Any]) -> Plan:
    ruleset = registry.named(arguments["ruleset"])
    if ruleset is None:
        known = ", ".join(registry.latest())
        raise CommandError(f"there is no ruleset {arguments['ruleset']!r}; choose from {known}")
    seats = arguments["players"] or ruleset.seats[0]
    if seats not in ruleset.seats:
        least, most = ruleset.seats[0], ruleset.seats[-1]
        raise CommandError(f"{ruleset.name} takes {least} to {most} players, not {seats}")
    plan = Plan(
        ruleset=ruleset.name,
        version=ruleset.version,
        seats=seats,
        options=read_options(ruleset, seats, arguments["option"]),
        seed=arguments["seed"],
        max_moves=arguments["max_moves"],
    )
    return msgspec.structs.replace(plan, random=read_random(plan, arguments["random"]))


def read_random(plan: Plan, texts: list[str]) -> frozenset[str]:
    known = {fold(name): name for name in (*sorted(plan.sides(0)), *map(str, range(plan.seats)))}
    words = [fold(word) for text in texts for word in text.split(",")]
    for word in words:
        if word not in known:
            raise CommandError(f"{word!r} is no side or seat; choose from {', '.join(known)}")
    return frozenset(known[word] for word in words)


def read_options(ruleset: AnyRuleset, seats: int, texts: list[str]) -> Any:
    known = {option.name: option for option in ruleset.options}
    values: dict[str, object] = {}
    for text in texts:
        name, equals, value = map(fold, text.partition("="))
        if not equals or name not in known:
            names = ", ".join(known) or "none"
            raise CommandError(f"{text!r} is not NAME=VALUE for an option; there are: {names}")
        values[name] = read_value(known[name], value)
    try:
        settled = ruleset.referee.settle(seats, codec.load_options(ruleset, values))
    except msgspec.ValidationError as error:
        raise CommandError(f"bad option: {error}") from None
    if isinstance(settled, Refusal):
        voice = Voice("en", (f"seat {seat}" for seat in range(seats)))
        raise CommandError(f"bad option: {settled.explain(voice)}")
    return settled


def read_value(option: Option, text: str) -> object:
    if option.kind == "choice":
        choices = {fold(value): value for value, _word in option.choices}
        if text not in choices:
            raise CommandError(f"{option.name} is one of {', '.join(choices)}, not {text!r}")
        return choices[text]
    if option.kind == "teams":
        return [[whole(option, seat) for seat in team.split(",")] for team in text.split("/")]
    return whole(option, text)


def whole(option: Option, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise CommandError(f"{option.name} needs a whole number, not {text!r}") from None
