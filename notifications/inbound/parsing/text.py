"""Decoded text in one form, and of a length that is cheap to read."""

import re
import unicodedata

_END_LENGTH = 150_000  # characters; more than can be typed, with a whole letter of ours quoted

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffc]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")


def abridge(text: str) -> str:
    """The two ends of a very long text. People type above a quote or below it."""
    if len(text) <= 2 * _END_LENGTH:
        return text
    return text[:_END_LENGTH] + "".join(text[-_END_LENGTH:].partition("\n")[1:])


def clean(text: str) -> str:
    """Text with one kind of line end and of space, and no control or invisible characters."""
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def fold(text: str) -> str:
    """A text's words alone, for comparing it with a copy that a client has reshaped."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))
