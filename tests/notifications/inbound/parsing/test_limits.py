import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notifications.inbound.parsing import MAX_BYTES, read
from tests.support.raw_mail import multipart, raw_mail


def nested(levels):
    kind, body = "text/plain", "pass"
    for level in range(levels):
        body = f"--b{level}\nContent-Type: {kind}\n\n{body}\n--b{level}--"
        kind = f"multipart/mixed; boundary=b{level}"
    return raw_mail(body, content_type=kind)


@pytest.mark.parametrize(
    ("limit", "most", "build"),
    [
        ("size", MAX_BYTES, lambda size: raw_mail("pass\n> ").ljust(size, b"x")),
        ("lines", 200_000, lambda count: raw_mail("pass" + "\r\n" * (count - 4))),
        ("tags", 50_000, lambda count: raw_mail("pass" + "<b>" * count, content_type="text/html")),
        ("text", 1999, lambda count: raw_mail("\n".join("x" * count))),
        ("depth", 20, nested),
        ("parts", 200, lambda count: multipart("mixed", [("text/plain", "pass")] * count)),
        ("text", 64 * 1024, lambda size: raw_mail("x" * size)),
    ],
)
def test_past_a_limit_only_the_headers_are_read(limit, most, build):
    within, past = read(build(most)), read(build(most + 1))
    assert within.text
    assert within.limit is None
    assert (past.limit, past.text, past.sender) == (limit, "", "ann@example.org")


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/plain", "say hi\n" + "> a long quote\n" * 50_000 + "\npass"),
        ("text/html", f"say hi<blockquote>{'a long quote ' * 50_000}</blockquote>pass"),
    ],
    ids=["plain", "html"],
)
def test_text_is_read_above_and_below_a_very_long_quote(kind, body):
    assert read(raw_mail(body, content_type=kind)).text == "say hi\n\npass"


CHARSETS = ["utf-7", "utf-16", "iso-2022-jp", "unicode-escape", "idna", "koi8-r", "\0"]
TYPES = ["text/html", "text/plain;format=flowed", "multipart/report;boundary=b", "message/rfc822"]
FIELDS = ["From", "To", "Subject", "Date", "Authentication-Results", "Content-Disposition"]
PIECES = [
    *(f"\n{name}: " for name in FIELDS),
    *(f"\nContent-Type: {kind}" for kind in TYPES),
    *(f";charset={name}" for name in CHARSETS),
    *(f"=?{name}?q?+2AA-=FF?=" for name in CHARSETS),
    *(f"\nContent-Transfer-Encoding: {name}" for name in ("base64", "quoted-printable")),
    *'\n\r\0 <>()"\\=@;',
    *("\n\n", "\n--b\n", "+2AA-", "\\ud800", "&#xd800;", "&#0;", "<blockquote>", "mailer-daemon"),
    *(";name*0*=a;name*=b", "31 Dec 9999 23:59 -2359", "On 1.1.2026 a wrote:", "\x1b$B", "я"),
]
FRAGMENTS = st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=6)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(FRAGMENTS, min_size=8, max_size=40).map(b"".join))
def test_any_bytes_give_text_that_a_database_can_store(raw):
    mail = read(raw, "Your turn.")
    texts = mail.text + mail.full_text + mail.subject + mail.sender_name
    assert b"\0" not in texts.encode()
