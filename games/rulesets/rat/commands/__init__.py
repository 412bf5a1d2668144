"""Commands as people type them, in English or Russian, and as we write them back."""

from games.rulesets.rat.commands.parsing import parse
from games.rulesets.rat.commands.vocabulary import VERBS
from games.rulesets.rat.commands.wrapping import continues
from games.rulesets.rat.commands.writing import write

__all__ = ["VERBS", "continues", "parse", "write"]
