"""The polite words that people put round a command, with the names that go with them."""

import re


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(sorted(words.split('|'), key=len, reverse=True))})"


_HELLO = _any_of(
    "hi|hello|hey|hiya|howdy|dear|good morning|good afternoon|good evening|morning|evening|"
    "привет|здравствуйте|здравствуй|доброе утро|добрый день|добрый вечер"
)
_CONSENT = _any_of("ok|okay|sure|please|thanks|thank you|ок|хорошо|ладно|пожалуйста|спасибо")
_HERALD = r"(?:(?:my|мой) (?:move|order|ход|приказ)(?: is)?|p\.? ?s)"
_NAME = r"(?-i:[A-ZА-ЯЁ][a-zа-яё]++)"
_EVERYONE = _any_of("all|there|everyone|everybody|turnpost|всем")
_THANKS = _any_of(
    "thanks|thank you|thanks a lot|many thanks|thank you very much|thx|cheers|"
    "спасибо|большое спасибо|спасибо большое|спс|благодарю"
)
_PLEASE = _any_of("please|pls|пожалуйста")
_FAREWELL = _any_of(
    "regards|best|best regards|kind regards|warm regards|best wishes|all the best|sincerely|yours|"
    "с уважением|всего доброго|всего хорошего"
)
SMILE = r"(?:[:;]-?[)D]|\)|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])"
_BREAK = r"[\s,.;:!—–-]"

_GREETING = rf"(?:всем )?{_HELLO}(?:,? {_EVERYONE}| {_NAME}(?=[,!]| *$))?"
_THANKS_BY_NAME = rf"(?:{_THANKS}|sorry|извини|прости),? {_NAME}(?=,)"
_TURN = r"(?:turn|round|ход|раунд) \d\d?(?=:)"
_GREETINGS = re.compile(
    rf"(?:(?:{_GREETING}|{_THANKS_BY_NAME}|{_HERALD}|{_TURN})(?:{_BREAK}++|$))++", re.IGNORECASE
)
_OPENING = re.compile(
    rf"(?:(?:{_GREETING}|{_CONSENT}(?: {_EVERYONE})?|{_HERALD}){_BREAK}++)++", re.IGNORECASE
)
_SIGNED_THANKS = re.compile(rf"(?<!\w)(?:{_THANKS}|{_FAREWELL}),? {_NAME}[ .!]*$", re.IGNORECASE)
_CLOSING = re.compile(
    rf"(?:(?<!\w)(?:{_THANKS}(?:,? {_NAME})?|{_PLEASE})|{SMILE})[ .!]*$", re.IGNORECASE
)
_SIGN_OFF = re.compile(rf"(?:{_THANKS}|{_FAREWELL})(?:[,.!].{{0,40}})?", re.IGNORECASE)

_LONGEST_CLOSING = 40
_MOST_CLOSINGS = 3


def without_opening(line: str) -> str:
    opening = _OPENING.match(line)
    return line[opening.end() :] if opening else line


def without_closing(line: str) -> str:
    for _ in range(_MOST_CLOSINGS):
        if thanks := _CLOSING.search(line, max(len(line) - _LONGEST_CLOSING, 0)):
            line = line[: thanks.start()].rstrip(" ,;—–-")
    return line


def without_names(sentence: str) -> str:
    """Without "Hi Rob," and "Thanks, Rob". An "OK" stays, since it may be the answer."""
    if greeting := _GREETINGS.match(sentence):
        sentence = sentence[greeting.end() :]
    signed = _SIGNED_THANKS.search(sentence, max(len(sentence) - _LONGEST_CLOSING, 0))
    return sentence[: signed.start()].rstrip(" ,;—–-") if signed else sentence


def is_polite(word: str) -> bool:
    return is_greeting(word) or is_sign_off(word)


def is_greeting(line: str) -> bool:
    return bool(_OPENING.fullmatch(f"{line} ")) and not is_sign_off(line)


def is_sign_off(line: str) -> bool:
    return bool(_SIGN_OFF.fullmatch(line))
