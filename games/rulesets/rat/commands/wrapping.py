"""Commands that a mail client wrapped over several lines.

When in doubt a line is joined: at worst the whole is refused, whereas a line left out would let
a shorter move be played.
"""

from games.engine.commands import NUMERAL, nearest, split
from games.engine.language import Voice
from games.engine.values import Move, Refusal
from games.rulesets.rat.commands.parsing import parse
from games.rulesets.rat.commands.vocabulary import (
    COLOUR,
    GOODS,
    KEYWORD,
    VERB,
    is_talk,
    significant,
)
from games.rulesets.rat.moves import Hide
from games.rulesets.rat.names import read_country
from games.rulesets.rat.tokens import CAPITAL

_NOBODY = Voice("en")


def continues(command: str, line: str) -> bool:
    before, words = significant(command), split(line)
    verb = VERB.read(before[0])
    if verb is None or not words:
        return False
    if verb == "offer":
        return _continues_offer(before, words)
    if KEYWORD.read(before[-1]) in {"else", "or"} or _begins_another_choice(words):
        return True
    if VERB.read(words[0]) or is_talk(words):
        return False
    so_far = parse(command, _NOBODY)
    if isinstance(so_far, Hide):
        is_complete = len(so_far.countries) >= CAPITAL or KEYWORD.read(before[-1]) == "random"
        return not is_complete or not isinstance(read_country(words, 0), Refusal)
    if isinstance(so_far, Refusal) or COLOUR.read(words[0]) or _has_keyword(words):
        return True
    whole = parse(f"{command} {line}", _NOBODY)
    return isinstance(whole, Move) and whole != so_far


def _has_keyword(words: list[str]) -> bool:
    return KEYWORD.read(words[0]) in {"and", "up"} or "else" in map(KEYWORD.read, words)


def _begins_another_choice(words: list[str]) -> bool:
    if KEYWORD.read(words[0]) == "else":
        return True
    like_else = KEYWORD.read(words[0]) == "or" or nearest(words[0], ("else", "иначе"))
    return bool(like_else) and any(map(VERB.read, words[1:3]))


def _continues_offer(before: list[str], words: list[str]) -> bool:
    if VERB.read(words[0]):  # "red" is a verb too
        return all(GOODS.read(word) or _leads_to_goods(word) for word in words)
    is_unfinished = "for" not in map(KEYWORD.read, before) or _leads_to_goods(before[-1])
    return is_unfinished or _leads_to_goods(words[0]) or bool(GOODS.read(words[0]))


def _leads_to_goods(word: str) -> bool:
    return word.isdigit() or bool(NUMERAL.read(word)) or KEYWORD.read(word) in {"for", "and", "one"}
