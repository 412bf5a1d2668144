"""Commands that a mail client wrapped over several lines.

When in doubt a line is joined: at worst the whole is refused, whereas a line left out would let
a shorter move be played.
"""

from games.engine.commands import nearest, split
from games.engine.language import Voice
from games.engine.values import Move, Refusal
from games.rulesets.rat.commands.parsing import parse
from games.rulesets.rat.commands.vocabulary import (
    GOODS,
    KEYWORD,
    NUMERAL,
    VERB,
    is_talk,
    significant,
)
from games.rulesets.rat.moves import Hide
from games.rulesets.rat.names import read_country
from games.rulesets.rat.tokens import CAPITAL

_NOBODY = Voice("en")
_JOINTS = {"for", "and", "one"}


def continues(command: str, line: str) -> bool:
    before, words = significant(command), split(line)
    verb = VERB.read(before[0])
    if verb is None or not words:
        return False
    if verb == "offer":
        return _is_part_of_terms(line)
    if KEYWORD.read(before[-1]) in {"else", "or"} or _begins_another_choice(words):
        return True
    if VERB.read(words[0]) or is_talk(words):
        return False
    so_far = parse(command, _NOBODY)
    if isinstance(so_far, Hide):
        is_complete = len(so_far.countries) >= CAPITAL or KEYWORD.read(before[-1]) == "random"
        if not is_complete or not isinstance(read_country(words, 0), Refusal):
            return True
    whole = parse(f"{command} {line}", _NOBODY)
    return isinstance(so_far, Refusal) or (whole != so_far and isinstance(whole, Move))


def _begins_another_choice(words: list[str]) -> bool:
    if KEYWORD.read(words[0]) == "else":
        return True
    like_else = KEYWORD.read(words[0]) == "or" or nearest(words[0], ("else", "иначе"))
    return bool(like_else) and any(map(VERB.read, words[1:3]))


def _is_part_of_terms(line: str) -> bool:
    return all(
        word.isdigit() or GOODS.read(word) or NUMERAL.read(word) or KEYWORD.read(word) in _JOINTS
        for word in significant(line)
    )
