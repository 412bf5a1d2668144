"""Says who is asked what, and hands each move to its rule."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import Move, Refusal, Seat, Step, Waiting
from games.rulesets.caliber45.rules import (
    arming,
    attack,
    challenge,
    moves,
    refusals,
    setup,
    shootout,
)
from games.rulesets.caliber45.rules.state import Options, Scene, Stage, State

Rule = Callable[[State, Seat, Any, Scene], State | Refusal]

RULES: dict[Stage, dict[type[Move], Rule]] = {
    "arming": {
        moves.Discard: arming.discard,
        moves.Coyote: arming.coyote,
        moves.Bail: arming.bail,
        moves.Draw: arming.draw,
        moves.Rob: arming.rob,
    },
    "challenge": {moves.Ride: challenge.answer, moves.Stay: challenge.answer},
    "sheriff": {
        moves.Pay: attack.pay_sheriff,
        moves.Mustang: attack.gallop_off,
        moves.Die: attack.fall_alone,
    },
    "indians": {
        moves.Fire: attack.fire_at_indians,
        moves.Mustang: attack.gallop_off,
        moves.Die: attack.fall_alone,
    },
    "guards": {moves.Fire: attack.fire_at_guards, moves.Die: attack.fall_to_guards},
    "shootout": {moves.Shoot: shootout.shoot, moves.Flee: shootout.flee},
    "defence": {
        moves.Fire: shootout.fire_back,
        moves.Mustang: shootout.dodge,
        moves.Die: shootout.fall,
    },
}

_DISCARD_MUSTANG = moves.Discard("mustang")


def settle(seats: int, options: Options) -> Options | Refusal:
    if options.teams is None:
        return options
    return setup.check_teams(seats, options.teams) or options


def start(seats: int, options: Options, dice: Dice) -> Step[State]:
    scene = Scene(dice)
    return Step(setup.deal(seats, options, scene), scene.news)


def waiting(state: State) -> Waiting:
    if state.stage == "over":
        return Waiting(over=True)
    decision = f"{state.stage}-{state.question}"
    if state.stage != "challenge":
        return Waiting({state.actor: decision}, (state.actor,))
    decisions, due = {}, []
    for seat, player in enumerate(state.players):
        if seat != state.actor:
            decisions[seat] = decision
            if not player.answer:
                due.append(seat)
    return Waiting(decisions, tuple(due)) if due else Waiting(ready=True)


def play(state: State, seat: Seat, move: moves.AnyMove, dice: Dice) -> Step[State] | Refusal:
    stage = state.stage
    if stage == "arming":
        if state.table.out_of_patience(state.players[seat].idle) and type(move) is not moves.Rob:
            return refusals.MUST_ROB
    elif move == _DISCARD_MUSTANG:  # the rulebook's own words for escaping
        move = moves.Mustang()
    if (rule := RULES[stage].get(type(move))) is None:
        return refusals.NOT_NOW[stage]
    scene = Scene(dice)
    after = rule(state, seat, move, scene)
    if isinstance(after, Refusal):
        return after
    # A sealed answer leaves everybody's question as it was.
    return Step(after) if stage == "challenge" else _next_question(state, after, scene)


def resolve(state: State, dice: Dice) -> Step[State]:
    scene = Scene(dice)
    after = attack.turn_card(challenge.show_answers(state, scene), scene)
    return _next_question(state, after, scene)


def _next_question(before: State, after: State, scene: Scene) -> Step[State]:
    steps = after.steps
    if before.robbery or after.robbery:
        steps += tuple(scene.public)
    return Step(replace(after, question=after.question + 1, steps=steps), scene.news)
