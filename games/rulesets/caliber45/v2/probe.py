"""What the contract suite needs in order to test version 2."""

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Seat
from games.rulesets.caliber45 import probe
from games.rulesets.caliber45.probe import reveals
from games.rulesets.caliber45.v2 import choices
from games.rulesets.caliber45.v2.moves import AnyMove
from games.rulesets.caliber45.v2.state import MOST_BULLETS, Instructions, Order, Plan, State
from games.rulesets.caliber45.v2.views import View

__all__ = ["census", "disguise", "random_move", "reveals", "witnesses"]

_ANSWERS_TO_A_PLAN = 3


def random_move(view: View, dice: Dice) -> AnyMove:
    if not view.is_sealed:
        return probe.random_move(view, dice)
    legal = choices.answers(view) if dice.below(_ANSWERS_TO_A_PLAN + 1) else choices.plans(view)
    return dice.pick(dice.pick(list(legal.values())))


def disguise(state: State, seat: Seat | None, dice: Dice) -> State:
    instructions = tuple(
        given if number == seat else _invented(given, dice)
        for number, given in enumerate(state.instructions)
    )
    return replace(state, game=probe.disguise(state.game, seat, dice), instructions=instructions)


def _invented(given: Instructions, dice: Dice) -> Instructions:
    plan = Plan(dice.below(MOST_BULLETS + 1) or None, rob=not dice.below(4))
    order = Order(bool(dice.below(2)), limit=dice.below(MOST_BULLETS) or None)
    return Instructions(plan, given.order and order)


def witnesses(view: View, move: AnyMove) -> tuple[Seat, ...] | None:
    return () if view.is_sealed or view.stage == "challenge" else None


def census(state: State) -> dict[str, int]:
    return probe.census(state.game)
