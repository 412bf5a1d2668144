"""The words of commands, and the words that tell a sentence from a command."""

from collections.abc import Iterable, Sequence

from games.engine.commands import Vocabulary, fold, split
from games.engine.language import Phrase
from games.engine.values import Refusal
from games.rulesets.rat.names import read_country
from games.rulesets.rat.tokens import Colour

VERB = Vocabulary(
    {
        "hide": Phrase("hide", "спрятать|прячу"),
        "move": Phrase("move", "перевести|перевожу|переместить"),
        "add": Phrase("add", "добавить|добавляю"),
        "blue": Phrase("blue|investigate", "синяя|синюю|синий|расследование|расследовать"),
        "green": Phrase("green|press", "зелёная|зелёную|зелёный|шумиха"),
        "red": Phrase("red|raid", "красная|красную|красный|захват|захватить"),
        "claim": Phrase("claim", "забрать|забираю"),
        "pass": Phrase("pass", "пас|пасс|пасую"),
        "offer": Phrase("offer", "предложить|предлагаю"),
        "accept": Phrase("accept", "принять|принимаю"),
        "decline": Phrase("decline", "отклонить|отклоняю"),
        "withdraw": Phrase("withdraw", "отозвать|отзываю"),
    }
)
VERBS = VERB.known

KEYWORD = Vocabulary(
    {
        "else": Phrase("else|otherwise", "иначе"),
        "or": Phrase("or", "или|а"),
        "random": Phrase("random|randomly", "случайно|наугад"),
        "up": Phrase("up|face-up", "открытую|открытая"),
        "for": Phrase("for", "за"),
        "and": Phrase("and|+|&", "и"),
        "to": Phrase("to", "игроку"),
        "one": Phrase("a|one|1", "один|одна|одну"),
        "the": Phrase("the", "the"),
        "rat": Phrase("rat", "крысе|крыса"),
        "number": Phrase("offer|number|no", "предложение|номер"),
    }
)
COLOUR: Vocabulary[Colour] = Vocabulary(
    {
        "yellow": Phrase("yellow", "жёлтую|жёлтая|жёлтый"),
        "white": Phrase("white", "белую|белая|белый"),
    }
)
GOODS = Vocabulary(
    {
        "capital": Phrase(
            "capital|capitals|yellow|yellows",
            "капитал|капитала|капиталов|жёлтая|жёлтую|жёлтые|жёлтых",
        ),
        "blue": Phrase("blue|blues", "синюю|синяя|синие|синих|синий"),
        "green": Phrase("green|greens", "зелёную|зелёная|зелёные|зелёных|зелёный"),
        "red": Phrase("red|reds", "красную|красная|красные|красных|красный"),
    }
)
DIRECTION = Vocabulary({"from": Phrase("from", "из|с|со"), "to": Phrase("to|into", "в|во|на")})


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(text).split())


# These add nothing to a command, wherever they stand in it.
FILLERS = _words("please pls token tokens face on > → пожалуйста фишка фишку фишки фишек")
THANKS = _words("thanks thx cheers спасибо")
_SMALL_TALK = THANKS | _words(
    "i i'm i'll me my we us our you your he his she her it it's they them their this that is was "
    "be not what how along everyone all thank regards best good luck bye hi hello sent "
    "я мне меня мой моя мы нам нас ты тебе тебя вы вам вас он она они это этот не что как бы "
    "всем все привет пока удачи уважением отправлено"
)
LOOK_AHEAD = 12  # words; looking for a misspelt country is slow


def significant(text: str, names: Iterable[str] = ()) -> list[str]:
    """A command's words, without the fillers and the thanks at its end."""
    verb, *rest = split(text) or [""]
    # An offer may be made to a player who is called by a filler.
    fillers = FILLERS.difference(map(fold, names)) if VERB.read(verb) == "offer" else FILLERS
    rest = [word for word in rest if fold(word) not in fillers]
    if [fold(word) for word in rest[-2:]] == ["thank", "you"]:
        del rest[-2:]
    while rest and fold(rest[-1]) in THANKS:
        rest.pop()
    return [verb, *rest]


def is_talk(words: Sequence[str]) -> bool:
    """Whether these words are a sentence, with nothing in it that a command would have."""
    if not any(map(_is_small_talk, words)):
        return False
    return not any(_belongs_in_a_command(words, at) for at in range(min(len(words), LOOK_AHEAD)))


def _is_small_talk(word: str) -> bool:
    may_be_a_code = len(word) in (2, 3) and word.isascii() and word.isupper()
    return fold(word) in _SMALL_TALK and not may_be_a_code


def _belongs_in_a_command(words: Sequence[str], at: int) -> bool:
    """A number, "else", or a country, even a misspelt one."""
    word = words[at]
    if word.isdigit() or KEYWORD.read(word) == "else":
        return True
    # "Are" and "can" are far more often words than the codes of the Emirates and Canada.
    if _is_small_talk(word) or (len(word) <= 3 and word.isascii() and not word.isupper()):
        return False
    found = read_country(words, at)
    return not isinstance(found, Refusal) or "names" in found.values
