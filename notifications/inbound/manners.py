"""The polite words that people put round a command."""

import re


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(sorted(words.split('|'), key=len, reverse=True))})"


_HELLO = _any_of(
    "hi|hello|hey|dear|good morning|good afternoon|good evening|"
    "привет|здравствуйте|доброе утро|добрый день|добрый вечер"
)
_CONSENT = _any_of("ok|okay|sure|please|thanks|thank you|ок|хорошо|ладно|пожалуйста|спасибо")
_HERALD = r"(?:(?:my|мой) (?:move|order|ход|приказ)(?: is)?|p\.? ?s)"
_NAME = r"(?-i:[A-ZА-ЯЁ][a-zа-яё]++)"
_EVERYONE = _any_of("all|there|everyone|turnpost|всем")
_THANKS = _any_of(
    "thanks|thank you|thanks a lot|many thanks|thank you very much|thx|cheers|"
    "спасибо|большое спасибо|спасибо большое|спс|благодарю"
)
_PLEASE = _any_of("please|pls|пожалуйста")
_FAREWELL = _any_of(
    "regards|best|best regards|kind regards|best wishes|all the best|sincerely|yours|"
    "с уважением|всего доброго|всего хорошего"
)
_SECOND_THOUGHT = _any_of(
    "no|wait|actually|sorry|or|rather|better|maybe|i mean|i meant|make that|make it|oops|"
    "ой|нет|стой|или|лучше|вернее|точнее|может|хотя|а"
)
_SMILE = r"(?:[:;]-?[)D]|\)|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])"
_BREAK = r"[\s,.;:!—–-]"

_GREETING = rf"{_HELLO}(?:,? {_EVERYONE}| {_NAME}(?=[,!]))?"
_OPENING = re.compile(
    rf"(?:(?:{_GREETING}|{_CONSENT}(?: {_EVERYONE})?|{_HERALD}){_BREAK}++)++", re.IGNORECASE
)
_CLOSING = re.compile(
    rf"(?:(?<!\w)(?:{_THANKS}(?:,? {_NAME})?|{_PLEASE})|{_SMILE})[ .!]*$", re.IGNORECASE
)
_SIGN_OFF = re.compile(rf"(?:{_THANKS}|{_FAREWELL})(?:[,.!].{{0,40}})?", re.IGNORECASE)
_CORRECTION = re.compile(rf"(?:{_SECOND_THOUGHT}{_BREAK}++)++(.+?)(?: instead\W?)?", re.IGNORECASE)

_CLAUSE_BREAK = re.compile(r"[,.;:!—–] ")
_LONGEST_CLOSING = 40
_MOST_CLOSINGS = 3


def without_greeting(line: str) -> str:
    greeting = _OPENING.match(line)
    return line[greeting.end() :] if greeting else line


def without_thanks(line: str) -> str:
    for _ in range(_MOST_CLOSINGS):
        if thanks := _CLOSING.search(line, max(len(line) - _LONGEST_CLOSING, 0)):
            line = line[: thanks.start()].rstrip(" ,;—–-")
    return line


def is_polite(word: str) -> bool:
    return is_greeting(word) or is_sign_off(word)


def is_greeting(line: str) -> bool:
    return bool(_OPENING.fullmatch(f"{line} ")) and not is_sign_off(line)


def is_sign_off(line: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(line))


def afterthoughts(line: str) -> list[str]:
    """The ends of a line that may correct a move: after "no, wait" and the like, or a comma."""
    if is_sign_off(line):
        return []
    correction = _CORRECTION.fullmatch(line)
    last_clause = _CLAUSE_BREAK.split(line)[1:][-1:]
    return [correction[1], *last_clause] if correction else last_clause
