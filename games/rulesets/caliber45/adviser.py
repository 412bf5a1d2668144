"""What can be done from a view, described for clients that know no rules."""

from games.engine.values import Action
from games.rulesets.caliber45.choices import default, legal_moves
from games.rulesets.caliber45.commands.verbs import GRAMMAR
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import bullets_in, cheapest_volley
from games.rulesets.caliber45.rules.moves import AnyMove
from games.rulesets.caliber45.views import View

__all__ = ["actions", "default", "form", "scores"]

MOST_EXAMPLES = 3  # of an action with more legal moves than this, one stands for all

form = GRAMMAR.form


def actions(view: View) -> list[Action]:
    examples = {name: _examples(view, legal) for name, legal in legal_moves(view).items()}
    return [Action(name, first, tuple(others)) for name, (first, *others) in examples.items()]


def _examples(view: View, legal: list[AnyMove]) -> list[AnyMove]:
    """An example is often sent as it stands, so each rival gets the strongest shot."""
    if not isinstance(legal[0], moves.Shoot):
        return legal if len(legal) <= MOST_EXAMPLES else legal[:1]
    strongest = cheapest_volley(view.hand, view.me.cowboy or 0) or bullets_in(view.hand)
    return [moves.Shoot(strongest, rival) for rival in view.rivals]


def scores(view: View) -> list[int]:
    return [player.purse for player in view.players]
