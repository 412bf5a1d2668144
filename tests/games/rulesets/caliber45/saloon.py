"""A table that a test lays out card by card, and then plays by typed commands."""

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.language import Voice
from games.engine.values import Refusal
from games.rulesets.caliber45 import RULESET
from games.rulesets.caliber45.rules.state import SIDES, Options, Player, Table

NAMES = ("Ann", "Bob", "Cid", "Dee", "Eve", "Fay", "Gus", "Hal")
ANN, BOB, CID, DEE = range(4)


def hand(cards):
    return tuple(sorted(cards.split()))


def player(cards="1 1 2 2 3 mustang", cowboy=3, **fields):
    return Player(hand(cards), cowboy, **fields)


def start(seats, seed=0, **options):
    return RULESET.referee.start(seats, Options(**options), Dice(b"test", seed)).state


class Saloon:
    """Seats are clockwise in their own order, Ann moves first, and `money` lies in place 1.

    `teams` has a digit for each seat. By default the seats alternate between two teams.
    """

    def __init__(self, *players, money="stagecoach", teams="01010101", target=1_000_000, **fields):
        players = players or (player(), player())
        seats = len(players)
        sides = tuple(SIDES[int(team)] for team in teams[:seats])
        dealt = start(seats)
        laid = {
            "table": Table(tuple(range(seats)), sides, target, fields.pop("patience", 5)),
            "players": players,
            "money": (money, *dealt.money[1:]),
            "tokens": 15 - sum(each.bail for each in players),
            "actor": ANN,
        }
        self.state = replace(dealt, **laid | fields)
        self.news = []

    def __getitem__(self, seat):
        return self.state.players[seat]

    @property
    def waiting(self):
        return RULESET.referee.waiting(self.state)

    @property
    def asked(self):
        return self.state.stage, *self.waiting.due

    def view(self, seat):
        return RULESET.views.view(self.state, seat)

    def voice(self, seat=None, language="en"):
        return Voice(language, NAMES[: len(self.state.players)], seat)

    def attempt(self, seat, move):
        assert seat in self.waiting.decisions, f"{NAMES[seat]} is not asked"
        if isinstance(move, str):
            move = RULESET.commands.parse(move, self.voice())
        if isinstance(move, Refusal):
            return move
        return RULESET.referee.play(self.state, seat, move, Dice(b"test"))

    def play(self, *lines):
        """Each line is a name and a command. A challenge is resolved once all have answered."""
        for line in lines:
            name, command = line.split(" ", 1)
            self._take(self.attempt(NAMES.index(name), command))
            if self.waiting.ready:
                self._take(RULESET.referee.resolve(self.state, Dice(b"test")))
        return self

    def all_ride(self):
        others = NAMES[1 : len(self.state.players)]
        return self.play("Ann rob", *(f"{name} ride" for name in others))

    def refusal(self, line):
        name, command = line.split(" ", 1)
        outcome = self.attempt(NAMES.index(name), command)
        assert isinstance(outcome, Refusal), f"{line} was played"
        return outcome.code

    def told(self, seat, language="en"):
        voice = self.voice(seat, language)
        return [RULESET.words.tell(news.fact, voice) for news in self.news if news.is_for(seat)]

    def _take(self, step):
        assert not isinstance(step, Refusal), step.explain(self.voice())
        self.state = step.state
        self.news += step.news
