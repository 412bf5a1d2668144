"""What the lines round a command say of it: that it is part of a sentence, or is not meant."""

import re

# Mail clients wrap at 70 columns or so: a shorter line was ended by its writer.
WRAPPED_FROM = 55

_UNFINISHED = re.compile(
    r"\b(?:to|not|never|\w+n't|cannot|i|if|or|whether|the|a|write|type|send"
    r"|не|ли|если|или|бы|написать|напишу|отправить)$"
    r"|^(?:what|how|why|can|could|should|shall|may) (?:i|if|do|does|happens|about)\b[^.!?]*$",
    re.IGNORECASE,
)
# In lower case: with a capital they begin a sentence of their own.
_SEQUEL = re.compile(r"(?:if|unless|only if|me|is|was|would|means|если|мне|бы|ли|значит)\b")
_QUESTION = re.compile(r"\?\W*$")
_SMALL_TALK = re.compile(r"how(?: are|'s| is) |как (?:дела|жизнь|вы|ты)\b", re.IGNORECASE)
_POINTS_BELOW = re.compile(
    r"\b(?:this|following|below|should i|shall i|what if|так|это|такой|стоит ли|а если)\b",
    re.IGNORECASE,
)
_ONLY_MENTIONS = re.compile(
    r"\b(?:not|\w+n't|if|would|could|sent|tried|typed|wrote|says|example|options|ideas?"
    r"|не|если|бы|например|варианты|(?:отправ|посыл|посл|пробов|пис)[аиял]*л[аи]?|написано)\b",
    re.IGNORECASE,
)
_TAKES_BACK = re.compile(
    r"\?++$|(?:p\.? ?s\W+)?(?:(?:actually|sorry|please|hmm|хотя|а)\W+)*+"
    r"(?:(?:no|nope|wait|oops|нет|ой|стой)(?:[,!:]| [-–—]|\.*$)"
    r"|(?:or|no wait|i meant|make (?:it|that)|never ?mind|just kidding|(?:i )?changed my mind"
    r"|(?:ignore|cancel|scratch|disregard|forget|don't (?:do|play)) (?:that|this|it|the above)"
    r"|или|либо|вернее|точнее|отмена|отбой|не надо|шучу|(?:я )?передумала?)\b)",
    re.IGNORECASE,
)


def runs_on(above: str) -> bool:
    """Whether the next line goes on with this one's sentence: "I shall not / pass"."""
    is_wrapped = len(above) >= WRAPPED_FROM and above[-1] not in ".!?:)…"
    return is_wrapped or bool(_UNFINISHED.search(above))


def leads_in(above: str, *, touches: bool) -> bool:
    """Whether a line asks about the command below it, or only mentions it."""
    if _asks(above):
        return touches or bool(_POINTS_BELOW.search(above))
    return above.endswith(":") and bool(_ONLY_MENTIONS.search(above))


def qualifies(below: str) -> bool:
    """Whether the line right under a command asks about it, or makes a sentence of it."""
    return _asks(below) or bool(_SEQUEL.match(below))


def takes_back(later: str) -> bool:
    return bool(_TAKES_BACK.match(later))


def _asks(line: str) -> bool:
    return bool(_QUESTION.search(line[-WRAPPED_FROM:])) and not _SMALL_TALK.search(line)
