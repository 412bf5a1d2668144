"""Says who is asked what in a sealed game. A table game goes to version 1's referee."""

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Refusal, Seat, Step, Waiting
from games.rulesets.caliber45.rules import moves, referee
from games.rulesets.caliber45.rules.refusals import NOT_A_RIVAL, empty_place
from games.rulesets.caliber45.v2 import autoplay, refusals
from games.rulesets.caliber45.v2.moves import (
    AnyMove,
    Fight,
    Lead,
    Pass,
    RobNext,
    as_sealed,
    as_table,
)
from games.rulesets.caliber45.v2.state import (
    MOST_BULLETS,
    Instructions,
    Options,
    Order,
    Plan,
    State,
)

_SEALED_MOVES = (Lead, RobNext, Fight, Pass)


def settle(seats: int, options: Options) -> Options | Refusal:
    if options.are_sealed and not options.patience:
        return refusals.NEEDS_PATIENCE
    if isinstance(checked := referee.settle(seats, options), Refusal):
        return checked
    return replace(options, orders="sealed" if options.are_sealed else "table")


def start(seats: int, options: Options, dice: Dice) -> Step[State]:
    dealt = referee.start(seats, options, dice)
    if not options.are_sealed:
        return Step(State(game=dealt.state), dealt.news)
    instructions = (Instructions(),) * seats
    return Step(State(game=dealt.state, instructions=instructions, planning=True), dealt.news)


def waiting(state: State) -> Waiting:
    """27. In a sealed game everybody has a decision, since a plan can be changed at any time."""
    game = state.game
    if not state.is_sealed or game.stage == "over":
        return referee.waiting(game)
    decisions = dict.fromkeys(range(len(game.players)), f"{state.stage}-{game.question}")
    due = tuple(seat for seat in asked(state) if not has_answered(state, seat))
    return Waiting(decisions, due, ready=not due)


def asked(state: State) -> list[Seat]:
    """28, 30, 32. Those who answer this round of a sealed game."""
    game = state.game
    if state.stage == "shootout":
        return sorted(game.ongoing.riders)
    return [seat for seat in range(len(game.players)) if state.planning or seat != game.actor]


def has_answered(state: State, seat: Seat) -> bool:
    if state.planning:
        return seat in state.planned
    return bool(state.instructions[seat].order or state.game.players[seat].answer)


def play(state: State, seat: Seat, move: AnyMove, dice: Dice) -> Step[State] | Refusal:
    if state.instructions:  # `is_sealed`, whose call a replay would pay for every move
        after = _play_sealed(state, seat, as_sealed(move), dice)
        return after if isinstance(after, Refusal) else Step(after)
    if isinstance(move, _SEALED_MOVES):
        move = as_table(move)
        if isinstance(move, _SEALED_MOVES):
            return refusals.ONLY_SEALED
    step = referee.play(state.game, seat, move, dice)
    return step if isinstance(step, Refusal) else Step(State(game=step.state), step.news)


def resolve(state: State, dice: Dice) -> Step[State]:
    if state.is_sealed:
        return autoplay.resolve(state, dice)
    step = referee.resolve(state.game, dice)
    return Step(State(game=step.state), step.news)


def _play_sealed(state: State, seat: Seat, move: AnyMove, dice: Dice) -> State | Refusal:
    if isinstance(move, Lead | RobNext):
        return _plan(state, seat, move)
    if state.planning and isinstance(move, Pass | moves.Draw):
        return _planned(state, seat)
    if isinstance(move, moves.ArmingMove):
        return refusals.armed_for_you(state.instructions[seat].plan)
    if isinstance(move, moves.Pay | moves.Fire | moves.Mustang | moves.Die):
        return refusals.ANSWERED_FOR_YOU
    if state.planning:
        return refusals.NOT_NOW["planning"]
    if seat not in asked(state) or waiting(state).ready:
        return refusals.NOTHING_ASKED
    if state.stage == "challenge":
        return _answer(state, seat, move, dice)
    return _order(state, seat, move)


def _plan(state: State, seat: Seat, move: Lead | RobNext) -> State | Refusal:
    """27. A new plan cancels a waiting `rob`, after which the old plan would have gone on."""
    given = state.instructions[seat]
    if isinstance(move, Lead):
        if move.at is not None and not 1 <= move.at <= MOST_BULLETS:
            return refusals.LEAD_RANGE
        plan = Plan(move.at)
    elif move.place is None or 1 <= move.place <= len(state.game.money):
        plan = Plan(given.plan.lead_at, rob=True, place=move.place)
    else:
        return empty_place(state.game.money)
    state = state.with_instructions(seat, replace(given, plan=plan))
    return _planned(state, seat) if state.planning else state


def _planned(state: State, seat: Seat) -> State:
    return replace(state, planned=tuple(sorted({*state.planned, seat})))


def _answer(state: State, seat: Seat, move: AnyMove, dice: Dice) -> State | Refusal:
    """30, 34. To pass is to stay."""
    if not isinstance(move, moves.Ride | moves.Stay | Pass):
        return refusals.NOT_NOW["challenge"]
    step = referee.play(state.game, seat, moves.Stay() if isinstance(move, Pass) else move, dice)
    return step if isinstance(step, Refusal) else replace(state, game=step.state)


def _order(state: State, seat: Seat, move: AnyMove) -> State | Refusal:
    """32, 34. To pass is to flee. A rider with no bullets may order a fight like anyone."""
    game = state.game
    match move:
        case moves.Flee() | Pass():
            order = Order(fights=False)
        case Fight(target, limit):
            if target is not None and target not in game.ongoing.rivals(seat, game.table.sides):
                return NOT_A_RIVAL
            if limit is not None and limit < 1:
                return refusals.LIMIT_RANGE
            order = Order(True, target, limit)
        case moves.Shoot():
            return refusals.NO_SINGLE_SHOTS
        case _:
            return refusals.NOT_NOW["shootout"]
    return state.with_instructions(seat, replace(state.instructions[seat], order=order))
