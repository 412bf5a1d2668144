"""Plays the table game for the players, through its own referee, until people are needed."""

from collections import Counter

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.values import News, Refusal, Seat, Step
from games.rulesets.caliber45 import choices, views
from games.rulesets.caliber45.rules import facts, moves, referee, sealed
from games.rulesets.caliber45.rules import state as table
from games.rulesets.caliber45.v2.facts import Armed, Holding, Leading, SetOff
from games.rulesets.caliber45.v2.state import Instructions, Plan, State


def resolve(state: State, dice: Dice) -> Step[State]:
    run = _Run(replace(state, planning=False, planned=()), dice)
    if state.stage == "challenge":
        run.open_challenge()
    elif state.stage == "shootout":
        run.fight()
    while run.game.stage in ("sheriff", "indians", "guards"):
        run.play(choices.default(run.view))  # 31
    if run.game.stage == "arming":
        run.arm()
    run.show_hands(state.game)
    return Step(run.state, run.news)


class _Run:
    """The moves that are played in one event."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.news: list[News] = []

    @property
    def game(self) -> table.State:
        return self.state.game

    @property
    def view(self) -> views.View:
        return views.view(self.game, self.game.actor)

    def play(self, move: moves.AnyMove) -> None:
        step = referee.play(self.game, self.game.actor, move, self.dice)
        assert not isinstance(step, Refusal), step
        self._take(step)

    def open_challenge(self) -> None:
        """30. The challenge is that of the table game."""
        game = self.game
        riding = (s for s in game.table.after(game.actor) if game.players[s].answer == "ride")
        self.news.append(News(SetOff(game.actor, tuple(riding))))
        self._take(referee.resolve(game, self.dice))

    def fight(self) -> None:
        """31, 33. The orders are played out to the end of the shootout, and are then spent."""
        spent: Counter[Seat] = Counter()
        while self.game.robbery:
            seat = self.game.actor
            if self.game.stage == "defence":
                self.play(choices.default(self.view))
                continue
            order = self.state.instructions[seat].order
            assert order is not None
            move = sealed.shootout_move(self.view, order, spent[seat])
            if isinstance(move, moves.Shoot):
                spent[seat] += sum(move.bullets)
            self.play(move)
        kept = tuple(Instructions(each.plan) for each in self.state.instructions)
        self.state = replace(self.state, instructions=kept)

    def arm(self) -> None:
        """29. Arming turns are played until somebody leads."""
        first_turn, played = self.game.turn, len(self.news)
        while True:
            seat = self.game.actor
            plan = self.state.instructions[seat].plan
            move = sealed.arming_move(self.view, plan)
            if isinstance(move, moves.Rob):
                break
            self.play(move)
        told = (news.fact for news in self.news[played:])
        since = (*self.game.steps, *(fact for fact in told if isinstance(fact, facts.ArmingFact)))
        if turns := self.game.turn - first_turn:
            self.news.append(News(Armed(turns)))
        self.play(move)
        self.news.append(News(Leading(), (seat,), urgent=True))
        state = self.state.with_instructions(seat, Instructions(Plan(plan.lead_at)))
        self.state = replace(state, earlier=since)

    def show_hands(self, before: table.State) -> None:
        dealt_to = {seat for news in self.news if not news.urgent for seat in news.audience or ()}
        for seat, player in enumerate(self.game.players):
            if seat in dealt_to or player.hand != before.players[seat].hand:
                self.news.append(News(Holding(player.hand, player.cowboy), (seat,)))

    def _take(self, step: Step[table.State]) -> None:
        self.state = replace(self.state, game=step.state)
        self.news += step.news
