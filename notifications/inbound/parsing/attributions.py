"""Lines such as "On Friday, Ann wrote:", which a client puts above a quote.

They are known by their shape (a date, an address, a verb, a colon) more than by their wording.
"""

import re
from collections.abc import Sequence

from notifications.inbound.parsing.headers import ADDRESS

_MAX_LINES = 4
_MAX_LENGTH = 400

_VERB = re.compile(
    r"\b(?:wrote|writes|written|said|says|a dit|quoting|écrit|schrieb(?:en)?|geschrieben"
    r"|schreibt|zitat von|escribió|escreveu"
    r"|escriure|scritto|scrive|schreef|geschreven|skrev|skrifaði|kirjoitti|kirjutas|rakstīja|rašė"
    r"|napisała?|pisze|nap[ií]?sala?|napisao|írta|a scris|yazdı|έγραψε|menulis|đã viết|כתב|كتب"
    r"|(?:на)?писа(?:л[аи]?|в)?|пишет|пише)\b|写道|寫道|작성|書きました|のメッセージ|のメール|เขียนว่า",
    re.IGNORECASE,
)
_DAY = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|(?<!\d)(?:19|20)\d\d(?!\d)")
_TIME = re.compile(r"(?<![\d.])\d{1,2}[:.h]\d\d(?![\d.])")
_YEAR_FIRST = re.compile(r"20\d\d [^\W\d]")  # the rest of a date that was wrapped
_ZONE = re.compile(r"(?:GMT|UTC) ?[+-]\d")
_START = re.compile(
    r"[\W_]*+(?:\d|在|于|於"
    r"|(?:on|at|le|el|il|em|am|op|den|dne|dňa|dnia|w dniu|dana|på|pe|în|pada|vào|στις|на"
    r"|вы писали)\b"
    r"|in a message dated|message du \d"
    r"|\w++(?:-feira)?(?:\.?,|\.) \d|(?:ma|ti|ke|to|pe|la|su|po|út|st|čt|pá|so|ne) \d"
    r"|(?:mån|tis|ons|tors|fre|lör|sön) \d|\w++day,? |(?:в )?(?:пн|вт|ср|чт|пт|сб|вс)\b)",
    re.IGNORECASE,
)
_START_IN_LINE = re.compile(
    r"On (?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*+,|[A-Z][a-z]++ \d|\d)|(?:пн|вт|ср|чт|пт|сб|вс), \d"
    r"|(?<=\w)(?:Am|Le|El|Em|Op|Il|Den) \d|(?<=[^\W\d])\d\d? [а-я]{3,8}+\.? \d{4} г\."
)
_SENDER_FIRST = "Wiadomość napisana przez "
_ONLY_STAMP = re.compile(r"[\dA-ZА-Я].{7,35}? \d\d?[:.]\d\d(?: [AP]M)?(?: {2}.*+)?")
# "Ann wrote:" needs no date, but "As I wrote:" and "Say Bob wrote:" are the writer's own words.
_MAX_BARE_WORDS = 6
_OWN_WORDS = re.compile(
    r"\b(?:i|as|what|said|says|say|tell|team|я|как|что|сказать|шепнуть|команде)\b", re.IGNORECASE
)
# The end of an attribution that the quote follows on the same line.
_RUN_ON = re.compile(r"@[\w.-]++>[^:<>@]{0,30}+:(?=.)")


def length(lines: Sequence[str], start: int) -> int:
    """How many lines the attribution that starts here takes, or 0."""
    count = _shortest(lines, start)
    end = start + count
    if not count or end == len(lines) or lines[end - 1].endswith(":"):
        return count
    # The date and the sender pass for a whole attribution, though its verb is on the next line.
    tail = lines[end][:_MAX_LENGTH]
    return count + bool(tail == ":" or (tail.endswith(":") and _VERB.search(tail)))


def _shortest(lines: Sequence[str], start: int) -> int:
    first = lines[start]
    if _spans(lines, start, 1) or _runs_on(first[:_MAX_LENGTH]):
        return 1
    if len(first) > _MAX_LENGTH:
        return 0
    has_stamp = _has_stamp(first) and not first[:1].islower()
    if not ("<" in first or first.startswith(_SENDER_FIRST) or has_stamp or _is_dated(first)):
        return 0
    below = "".join(lines[start + 1 : start + 2])
    is_stamp = _ONLY_STAMP.fullmatch(below) and _DAY.search(below)
    if first.endswith(">") and ADDRESS.search(first) and is_stamp:
        return 2  # Lotus Notes, Postbox
    for count in range(2, _MAX_LINES + 1):
        last = start + count - 1
        if last >= len(lines) or lines[last] in ("", ">"):
            break
        if _begins_anew(first, lines[last]):
            break
        if _spans(lines, start, count):
            return count
    return 0


def _begins_anew(first: str, line: str) -> bool:
    """A typed line with a date or an address in it may stand right above a whole attribution."""
    if _is_dated(line) and _DAY.search(line):
        return not (_YEAR_FIRST.match(line) and ADDRESS.search(first) and not ADDRESS.search(line))
    return all(map(ADDRESS.search, (first, line))) and not line.startswith("<mailto:")


def typed_before(line: str) -> str:
    """What was typed on an attribution's own line, where a client lost the break between."""
    found = _START_IN_LINE.search(line)
    before = line[: found.start()] if found else ""
    before = before.strip()
    is_typed = re.search(r"\w", before) and not before.endswith(":") and not _VERB.search(before)
    return before if is_typed and not _START.fullmatch(before) else ""


def _runs_on(line: str) -> bool:
    end = _RUN_ON.search(line)
    if not end:
        return False
    head = line[: end.end()]
    head = head.removeprefix(typed_before(head))
    return _is_dated(head) and _has_stamp(head)


def _has_stamp(text: str) -> bool:
    return bool(_DAY.search(text) and _TIME.search(text))


def _is_bare(text: str) -> bool:
    is_short = len(text.split()) <= _MAX_BARE_WORDS
    return is_short and not text[0].islower() and not _OWN_WORDS.search(text)


def _is_dated(line: str) -> bool:
    return bool(_START.match(line) and (_DAY.search(line) or _TIME.search(line)))


def _spans(lines: Sequence[str], start: int, count: int) -> bool:
    end = start + count
    text = " ".join(lines[start:end])
    if len(text) > _MAX_LENGTH:
        return False
    above_quote = next(filter(None, lines[end : end + 3]), "") == ">"
    colon = text.rstrip("*_ ").endswith((":", "：", "--"))
    address = ADDRESS.search(text)
    stamp = _has_stamp(text)
    dated = _is_dated(text)
    if verb := _VERB.search(text):
        ends_in_verb = verb.end() >= len(text.rstrip(": ")) - len("(а).")
        if colon:
            known = " via " in text or "さんは" in text or text.startswith("--")
            bare = ends_in_verb and _is_bare(text)
            return bool(above_quote or address or dated or _DAY.search(text) or known or bare)
        if stamp and text.endswith(")"):
            return True
        return bool((dated and above_quote) or (ends_in_verb and (dated or address)))
    if colon:
        names_sender = address and (dated or above_quote or text.endswith((">:", "):")))
        return bool(stamp or names_sender or (above_quote and _DAY.search(text)))
    if dated and address and text.endswith(">"):
        return True
    return bool(dated and stamp and (above_quote or address or _ZONE.search(text)))
