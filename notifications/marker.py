"""The lines that open and close each of our letters, by which we know it when it is quoted.

Letters are answered months after they are sent: a wording may be added here, but never dropped.
The lines hold no sign that an old charset lacks.
"""

import re

from games.engine.language import LANGUAGES, Language, Phrase

_OPENING = Phrase(
    "Turnpost: type your reply above this line", "Turnpost: пишите ответ над этой строкой"
)
_CLOSING = Phrase("End of the Turnpost letter", "Конец письма Turnpost")
# What a client may put between two words: a line break, quote marks, stars for bold, or nothing.
_GAP = r"[\W_]{0,40}+"
_TOKEN = "([a-z0-9]{20,64})"


def _loosely(phrase: Phrase) -> str:
    return "|".join(_GAP.join(re.findall(r"\w+", phrase[language])) for language in LANGUAGES)


OPENING = re.compile(_loosely(_OPENING), re.IGNORECASE)
CLOSING = re.compile(rf"(?:{_loosely(_CLOSING)})(?:{_GAP}ref{_GAP}{_TOKEN})?", re.IGNORECASE)
# A pattern that begins with plain letters is searched for many times faster.
_ANY_REFERENCE = re.compile(rf"ref(?<!\wref){_GAP}{_TOKEN}")


def opening(language: Language) -> str:
    return _OPENING[language]


def closing(language: Language, token: str = "") -> str:
    return f"{_CLOSING[language]}, ref {token}" if token else _CLOSING[language]


def references(text: str) -> list[str]:
    """The tokens in the closing lines that a text quotes, in order, each once."""
    tokens = _ANY_REFERENCE.findall(text.lower())
    return list(dict.fromkeys(tokens))
