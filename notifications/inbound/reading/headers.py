"""A block of header fields, read leniently and in bounded time.

The standard library's parsers of addresses and encoded words take quadratic time, or overflow
the stack, on hostile input.
"""

import re
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import cached_property

from notifications.inbound.reading import charsets, transfer

_MAX_BLOCK = 512 * 1024
_MAX_VALUE = 16 * 1024
_MAX_PARAMETERS = 1024

_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_ENCODED_WORD = re.compile(r"=\?([\w.:*-]{1,40})\?([bq])\?([^?]*+)\?=", re.IGNORECASE)
_ENCODED_RUN = re.compile(rf"(?:{_ENCODED_WORD.pattern}(?:\s++(?==\?))?)++", re.IGNORECASE)
_QUOTED = r'"(?:\\.|[^"\\])*+"?'
_COMMENT = r"\((?:[^()]|\([^()]*+\))*+\)"
_ASIDE = re.compile(rf"{_QUOTED}|{_COMMENT}")
_MAILBOX = re.compile(rf"(?:{_QUOTED}|{_COMMENT}|<[^<>]*+>|[^,;])++")
_MESSAGE_ID = re.compile(r"<[^<>\s]{1,900}+>")
ADDRESS = re.compile(
    r"(?<![\w.!#$%&*+/=?^`{|}~-])[\w.!#$%&'*+/=?^`{|}~-]{1,128}+"
    r"@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,9}"
)


class Headers:
    """Fields by their names in lower case."""

    def __init__(self, block: bytes) -> None:
        self._fields: dict[str, list[bytes]] = {}
        for name, value in _FIELD.findall(block[:_MAX_BLOCK]):
            self._fields.setdefault(name.decode().lower(), []).append(value[:_MAX_VALUE])

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def all(self, *names: str) -> list[str]:
        values = (value for name in names for value in self._fields.get(name, ()))
        return [_one_line(charsets.decode(value)) for value in values]

    def first(self, name: str) -> str:
        return _one_line(charsets.decode(self._fields.get(name, [b""])[0]))

    def keyword(self, name: str) -> str:
        """A field's value without its parameters and comments."""
        return re.split(r"[\s;(]", self.first(name).lower(), maxsplit=1)[0].strip('"')

    def parameter(self, name: str, field: str = "content-type") -> str:
        holder = Message()
        holder[field] = self.first(field)[:_MAX_PARAMETERS]
        try:
            value = holder.get_param(name, "", field)
        except (TypeError, ValueError):  # RFC 2231 pieces that do not fit together
            return ""
        return value[2] if isinstance(value, tuple) else value

    @cached_property
    def subject(self) -> str:
        return _decode_words(self.first("subject"))

    @cached_property
    def author(self) -> tuple[str, str | None]:
        """The name and the address in From, if it holds exactly one."""
        names = {address: name for name, address in self._mailboxes("from")}
        if len(names) != 1:
            return "", None
        address, name = names.popitem()
        return _decode_words(name), address

    def addresses(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(address for _, address in self._mailboxes(*names)))

    def display_names(self, *names: str) -> dict[str, str]:
        return {address: _decode_words(name) for name, address in self._mailboxes(*names) if name}

    def message_ids(self, *names: str) -> tuple[str, ...]:
        found: list[str] = []
        for value in self.all(*names):
            found += _MESSAGE_ID.findall(value) or _MESSAGE_ID.findall(f"<{value}>")
        return tuple(dict.fromkeys(found))

    def date(self) -> datetime | None:
        try:
            date = parsedate_to_datetime(self.first("date"))
            return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
        except (ValueError, OverflowError, IndexError):
            return None

    def failed_dmarc(self) -> bool:
        """Whether the last server to judge the message, which is our provider, saw DMARC fail.

        Each server writes above the ones before it, and some write a field for each check. So
        the fields of the topmost one's domain count, and one failure among them is enough:
        a pass that the sender wrote in changes nothing.
        """
        fields = [_ASIDE.sub(" ", value.lower()) for value in self.all("authentication-results")]
        return any(
            _judge(field) == _judge(fields[0]) and re.search(r"(?:^|;) *+dmarc *= *fail\b", field)
            for field in fields
        )

    def _mailboxes(self, *names: str) -> list[tuple[str, str]]:
        found = []
        for value in self.all(*names):
            for mailbox in _MAILBOX.findall(value):
                bare = _ASIDE.sub(" ", mailbox)
                angled = re.findall(r"<([^<>]*+)>", bare)
                name = mailbox.rpartition("<")[0] if angled else "".join(_ASIDE.findall(mailbox))
                name = re.sub(r"\\(.)", r"\1", re.sub(r'^["(](.*)[")]$', r"\1", name.strip()))
                addresses = ADDRESS.findall(" ".join(angled or [bare]).lower())
                found += [(name, address) for address in addresses]
        return found


def _judge(results: str) -> list[str]:
    """The domain of the server that wrote an Authentication-Results field."""
    return re.split(r"[; ]", results[:255], maxsplit=1)[0].split(".")[-2:]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _decode_words(value: str) -> str:
    return _one_line(_ENCODED_RUN.sub(_decode_run, value))


def _decode_run(run: re.Match[str]) -> str:
    """Neighbouring words are decoded together, since clients split them inside a letter."""
    pieces: list[tuple[str, bytearray]] = []
    for charset, encoding, text in _ENCODED_WORD.findall(run[0]):
        if not pieces or pieces[-1][0] != charset:
            pieces.append((charset, bytearray()))
        name = "base64" if encoding in "bB" else "quoted-printable"
        pieces[-1][1].extend(transfer.undo(text.replace("_", "=20").encode(), name))
    return "".join(charsets.decode(bytes(data), label.split("*")[0]) for label, data in pieces)
