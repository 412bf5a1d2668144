"""The bot of version 2. With sealed orders it plans once, and then rides and fights by the odds."""

from games.engine.dice import Dice
from games.rulesets.caliber45.bot import bot as table_bot
from games.rulesets.caliber45.rules import moves
from games.rulesets.caliber45.rules.cards import firepower
from games.rulesets.caliber45.v2.moves import AnyMove, Fight, Lead
from games.rulesets.caliber45.v2.views import View

# Leading is costly, so it waits for a strong hand. The choice keeps rivals from knowing how strong.
_PLANS = (9, 10, 11)


def bot(view: View, dice: Dice) -> AnyMove:
    if not view.is_sealed:
        return table_bot(view, dice)
    if view.stage == "planning":
        return Lead(dice.pick(_PLANS))
    if view.stage == "challenge":
        return moves.Ride() if firepower(view.hand) >= 2 else moves.Stay()
    return Fight()
