"""How the shipped rulesets declare a refusal."""

from games.engine.language import Phrase
from games.engine.values import Refusal


def refusal(code: str, en: str, ru: str) -> Refusal:
    return Refusal(code, Phrase(en, ru))
