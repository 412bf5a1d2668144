"""The legal moves, the out-of-time move and the standing orders, all from a view."""

from collections.abc import Iterator

from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import BRIBE, HAND_SIZE, bullets_in, volleys
from games.rulesets.caliber45.rules.moves import AnyMove
from games.rulesets.caliber45.views import View


def legal_moves(view: View) -> dict[str, list[AnyMove]]:
    """Every legal move in its full form, by action, with each action's likeliest move first."""
    by_action: dict[str, list[AnyMove]] = {}
    for move in _legal_moves(view) if view.asked else ():
        by_action.setdefault(moves.action_of(type(move)), []).append(move)
    return by_action


def _legal_moves(view: View) -> Iterator[AnyMove]:
    match view.stage:
        case "arming":
            if not must_rob(view):
                yield from _preparations(view)
            yield from (moves.Rob(place.number) for place in view.places)
        case "challenge":
            yield from (moves.Ride(), moves.Stay())
        case "shootout":
            for target in view.rivals:
                yield from (moves.Shoot(volley, target) for volley in volleys(view.hand))
            yield moves.Flee()
        case _:
            yield from _defences(view)


def _preparations(view: View) -> Iterator[AnyMove]:
    hand = view.hand
    for card in ("cactus", "1", "2", "3", "mustang"):
        if card in hand:
            yield moves.Discard(card)
    if "coyote" in hand:
        yield from map(moves.Coyote, dict.fromkeys(bullets_in(hand)))
    if view.me.bail:
        yield moves.Bail()
    yield moves.Draw()


def _defences(view: View) -> Iterator[AnyMove]:
    """The answers to the sheriff, Indians, guards or a shot, from the least costly."""
    needed = view.ongoing.needed
    if view.stage == "sheriff":
        if view.me.purse >= BRIBE:
            yield moves.Pay()
    elif not outgunned(view):
        yield from (moves.Fire(volley) for volley in volleys(view.hand) if sum(volley) >= needed)
    if view.stage != "guards" and "mustang" in view.hand:
        yield moves.Mustang()
    yield moves.Die()


def must_rob(view: View) -> bool:
    return view.table.out_of_patience(view.me.idle)


def outgunned(view: View) -> bool:
    """Whether the shot to be answered is stronger than the viewer's cowboy."""
    return view.stage == "defence" and view.ongoing.needed > (view.me.cowboy or 0)


def default(view: View) -> AnyMove:
    """The move that loses least."""
    match view.stage:
        case "arming":
            return moves.Rob() if must_rob(view) else chore(view) or moves.Draw()
        case "challenge":
            return moves.Stay()
        case "shootout":
            return moves.Flee()
        case _:
            return next(_defences(view))


def chore(view: View) -> AnyMove | None:
    """The routine arming move, if there is any routine to see to."""
    hand = view.hand
    if view.me.bail:
        return moves.Bail()
    if "cactus" in hand:
        return moves.Discard("cactus")
    if "coyote" in hand and bullets_in(hand):
        return moves.Coyote()
    return moves.Draw() if len(hand) < HAND_SIZE else None


def improvement(view: View) -> AnyMove:
    """The routine; with none left, the weakest card goes for a fresh one."""
    if routine := chore(view):
        return routine
    if view.hand.count("mustang") > 1:
        return moves.Discard("mustang")
    return moves.Discard("1") if "1" in view.hand else moves.Draw()


def auto_arm(view: View) -> AnyMove | None:
    return chore(view) if view.stage == "arming" and not must_rob(view) else None


def auto_stay(view: View) -> AnyMove | None:
    if view.stage == "challenge" and (view.me.bail or not bullets_in(view.hand)):
        return moves.Stay()
    return None


def auto_forced(view: View) -> AnyMove | None:
    actions = list(legal_moves(view))
    return default(view) if actions in (["die"], ["flee"]) else None
