"""Sealed orders: which move of the table game is played for a player, from their own view."""

from games.engine.values import Seat
from games.rulesets.caliber45 import choices
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import firepower, volleys
from games.rulesets.caliber45.v2.state import Order, Plan
from games.rulesets.caliber45.views import View


def arming_move(view: View, plan: Plan) -> moves.AnyMove:
    """27, 29. Rob if the plan or the gang's patience says so; otherwise improve the hand."""
    if plan.rob:
        is_left = any(place.number == plan.place for place in view.places)
        return moves.Rob(plan.place if is_left else None)
    is_armed = plan.lead_at is not None and firepower(view.hand) >= plan.lead_at
    if (is_armed and not view.me.bail) or choices.must_rob(view):
        return moves.Rob()
    return choices.improvement(view)


def shootout_move(view: View, order: Order, spent: int) -> moves.AnyMove:
    """33. The strongest shot that cowboy, hand and order allow, at the least cost."""
    allowed = [
        volley
        for volley in volleys(view.hand)
        if order.limit is None or spent + sum(volley) <= order.limit
    ]
    if not (order.fights and allowed):
        return moves.Flee()
    # Volleys come cheapest first, and `max` keeps the first of equals.
    strongest = max(allowed, key=lambda volley: min(sum(volley), view.me.cowboy or 0))
    return moves.Shoot(strongest, target(view, order))


def target(view: View, order: Order) -> Seat:
    """33. The one named, while he is there; else the richest rival, the nearest among equals."""
    assert view.seat is not None
    rivals = view.rivals
    if order.target is not None and order.target in rivals:
        return order.target
    clockwise = (seat for seat in view.table.after(view.seat) if seat in rivals)
    return max(clockwise, key=lambda seat: view.players[seat].purse)
