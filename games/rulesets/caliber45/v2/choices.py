"""The legal moves and the out-of-time move, from a view."""

from games.rulesets.caliber45 import choices
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import firepower
from games.rulesets.caliber45.v2.moves import AnyMove, Fight, Lead, Pass, RobNext
from games.rulesets.caliber45.v2.state import MOST_BULLETS, Plan
from games.rulesets.caliber45.v2.views import View

LEAD_NUMBERS = range(1, MOST_BULLETS + 1)


def answers(view: View) -> dict[str, list[AnyMove]]:
    """The answers to this round of a sealed game, by action, each with its likeliest move first."""
    if not view.asked:
        return {}
    if view.stage == "planning":
        return {"pass": [Pass()]}
    if view.stage == "challenge":
        return {"ride": [moves.Ride()], "stay": [moves.Stay()]}
    aims, counts = (None, *view.rivals), (None, *limits(view))
    fights: list[AnyMove] = [Fight(aim, count) for aim in aims for count in counts]
    return {"shoot": fights, "flee": [moves.Flee()]}


def limits(view: View) -> range:
    """The limits that would keep some bullets back."""
    return range(1, firepower(view.hand))


def plans(view: View) -> dict[str, list[AnyMove]]:
    """The plans that a player of a sealed game can give at any time."""
    if view.seat is None or view.winners:
        return {}
    first = Plan().lead_at
    numbers = sorted(LEAD_NUMBERS, key=lambda number: number != first)
    return {
        "lead": [Lead(number) for number in numbers],
        "lead-never": [Lead(None)],
        "rob": [RobNext(), *(RobNext(place.number) for place in view.places)],
    }


def default(view: View) -> AnyMove:
    return Pass() if view.stage == "planning" else choices.default(view)
