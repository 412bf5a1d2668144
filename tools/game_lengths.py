"""Measures the figures from which a Caliber 45 lobby says how long its game will take.

python -m tools.game_lengths
"""

from games.engine.simulation import Plan, Tally, simulate
from games.rulesets.caliber45.length import FIGURES
from games.rulesets.caliber45.v2.ruleset import RULESET
from games.rulesets.caliber45.v2.state import Options, Orders

TARGETS = (300_000, 500_000, 1_000_000, 2_000_000)
GAMES: dict[Orders, int] = {"sealed": 60, "table": 25}


def median_rounds(orders: Orders, seats: int, target: int) -> int:
    options = Options(orders=orders, target=target)
    plan = Plan(ruleset=RULESET.name, version=RULESET.version, seats=seats, options=options, seed=0)
    tally = Tally()
    for outcome in simulate(plan, GAMES[orders]):
        tally.add(outcome)
    return tally.rounds


def main() -> None:
    lines = [
        "# Made by tools/game_lengths.py: the median rounds among bots, by seats, for each target.",
        f"targets = {list(TARGETS)}",
    ]
    for orders, games in GAMES.items():
        lines += ["", f"[rounds.{orders}] # {games} games for each figure"]
        for seats in RULESET.seats:
            lines.append(f"{seats} = {[median_rounds(orders, seats, each) for each in TARGETS]}")
    FIGURES.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
