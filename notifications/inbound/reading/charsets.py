"""Bytes to text, whether the charset is named rightly, wrongly or not at all."""

import codecs
import re
import unicodedata
from contextlib import suppress

_RUSSIAN = ("cp1251", "koi8-r", "cp866", "iso8859-5")
# Labels that clients put on anything, and that therefore say nothing.
_DEFAULTS = (None, "ascii", "utf-8", "iso8859-1", "cp1252")
# Python also has codecs that are no charsets, such as punycode and unicode-escape.
_CHARSET = re.compile(r"ascii|utf|iso|cp\d|koi8|mac-|gb|big5|euc|shift_jis|tis")
_ALIASES = {
    "win-1251": "cp1251",
    "windows-874": "cp874",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
    "sjis": "cp932",
    "windows-31j": "cp932",
    "iso-8859-8-i": "iso8859-8",
}

_LETTERS_BY_FREQUENCY = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
_RARITY = {letter: rank / 8 for rank, letter in enumerate(_LETTERS_BY_FREQUENCY)}
_RARITY |= dict.fromkeys("\xa0«»—–…№“”’", 3.0)
_NO_LETTER, _ALL_CAPITALS, _MIXED_CASE, _AGAINST_THE_LABEL = 8, 2, 5, 3
_SAMPLE_WORDS = 200

_EIGHT_BIT_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffc]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


def decode(data: bytes, label: str | None = None) -> str:
    return clean(_decode(data, _codec(label)))


def clean(text: str) -> str:
    """Text with one kind of line end and of space, and no control or invisible characters."""
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def fold(text: str) -> str:
    """A text's words alone, for comparing it with a copy that a client has reshaped."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def _codec(label: str | None) -> str | None:
    label = (label or "").strip().lower().removeprefix("x-")
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
    except (LookupError, ValueError):
        return None
    return name if _CHARSET.match(name) else None


def _decode(data: bytes, codec: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if codec and codec.startswith(("utf-16", "utf-32")) and b"\0" not in data:
        codec = None
    if not (codec and codec.startswith(("utf-16", "utf-32"))) and not data.isascii():
        # Other charsets hardly ever look like UTF-8, even with a few broken bytes allowed.
        text = data.decode("utf-8", "replace")
        intact = len(text) - len(text.encode("ascii", "ignore")) - text.count("\ufffd")
        if intact > 2 * text.count("\ufffd"):
            return text
        if codec in _DEFAULTS or codec in _RUSSIAN:
            codec = _guess(data, codec)
    with suppress(UnicodeError, RuntimeError):  # the ISO 2022 codecs raise both on bad escapes
        return data.decode(codec or "utf-8", "replace")
    return data.decode("utf-8", "replace")


def _guess(data: bytes, labelled: str | None) -> str:
    """General detectors need a paragraph; a reply may be three letters long."""
    found = zip(range(_SAMPLE_WORDS), _EIGHT_BIT_WORD.finditer(data), strict=False)
    words = [match[0][:30] for _, match in found]
    # A Western word has an accent here and there. A Russian one is eight-bit throughout.
    russian = [word for word in words if len(set(word)) > 1 and min(word) > 0x7F]
    if labelled not in _RUSSIAN and 3 * len(russian) < len(words):
        return "cp1252"

    def oddness(codec: str) -> float:
        of_words = sum(_oddness(word.decode(codec, "replace")) for word in russian)
        return of_words + (codec != labelled) * _AGAINST_THE_LABEL

    return min(_RUSSIAN, key=oddness)


def _oddness(word: str) -> float:
    letters = sum(_RARITY.get(letter, _NO_LETTER) for letter in word.lower())
    if word.islower() or word.istitle():
        return letters
    return letters + (_ALL_CAPITALS if word.isupper() else _MIXED_CASE)
