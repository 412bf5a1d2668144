"""A game of Rat that a test plays by typing commands."""

from msgspec.structs import replace

from games.engine.dice import Dice
from games.engine.language import Voice
from games.engine.values import Refusal
from games.rulesets.rat import RULESET
from games.rulesets.rat.rules import referee
from games.rulesets.rat.rules.state import RatOptions
from games.rulesets.rat.rules.tokens import UNTOUCHED, Hand
from games.rulesets.rat.views import view

NAMES = ("Rita", "Ann", "Bob", "Cy")
RITA, ANN, BOB, CY = range(4)  # Rita is the Rat, and leads the first turn

# Fifteen island states, and five on the mainland. Iceland, Cuba and Nauru are left white.
HIDEOUTS = (
    *("CYP", "MLT", "JPN", "AUS", "NZL", "FJI", "TON", "WSM", "LKA", "MDG"),
    *("JAM", "BHS", "SGP", "PHL", "MUS", "CHL", "PER", "PRT", "CHE", "PAN"),
)


def voice(language="en", reader=None):
    return Voice(language, NAMES, reader)


class Game:
    def __init__(self, *, hide=True, seed=b"", **options):
        settled = referee.settle(len(NAMES), RatOptions(**{"rat": RITA, **options}))
        self.dice = Dice(seed)
        self.state = referee.start(len(NAMES), settled, self.dice).state
        self.news = []
        if hide:
            self.play(RITA, f"hide {' '.join(HIDEOUTS)}")

    def attempt(self, seat, move):
        move = RULESET.commands.parse(move, voice()) if isinstance(move, str) else move
        assert isinstance(move, RULESET.types.move), move
        return referee.play(self.state, seat, move, self.dice)

    def play(self, seat, move):
        step = self.attempt(seat, move)
        assert not isinstance(step, Refusal), step.explain(voice())
        self.state, self.news = step.state, step.news
        return self

    def refusal(self, seat, move):
        outcome = self.attempt(seat, move)
        return outcome.code if isinstance(outcome, Refusal) else None

    def turn(self, **orders):
        """Play the orders given by name, pass for whoever else is due, and resolve the turn."""
        while due := self.waiting.due:
            self.play(due[0], orders.get(NAMES[due[0]].lower(), "pass"))
        step = referee.resolve(self.state, self.dice)
        self.state, self.news = step.state, step.news
        return self

    def arrange(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def hold(self, seat, **tokens):
        hands = list(self.state.hands)
        hands[seat] = Hand(**tokens)
        return self.arrange(hands=tuple(hands))

    def leave_the_rat(self, *hideouts):
        """As if the rest of the twenty had burned."""
        burned = replace(self.state.burned, yellow=20 - len(hideouts))
        return self.arrange(hidden=dict.fromkeys(hideouts, 1), burned=burned)

    @property
    def waiting(self):
        return referee.waiting(self.state)

    def view(self, seat):
        return view(self.state, seat)

    def pile(self, country):
        return self.state.board.get(country, UNTOUCHED)

    def held(self, seat):
        return self.view(RITA).held(seat)

    def heard(self, seat, kind=object):
        return [n.fact for n in self.news if n.is_for(seat) and isinstance(n.fact, kind)]
