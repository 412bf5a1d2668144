"""Replies to our letters, laid out as real mail clients lay them out."""

import re
import textwrap
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from html import escape


@dataclass(frozen=True)
class Client:
    """Templates of the two bodies. `quote` has `>` marks, and `letter` has none."""

    text: str | None
    html: str
    prefix: str = "Re: "
    encoding: str = "quoted-printable"
    flowed: bool = False


def _outlook(prefix, *fields):
    block = "\n".join(f"{name}: {value}" for name, value in fields)
    markup = "<br>".join(f"<b>{name}:</b> {escape(value)}" for name, value in fields)
    return Client(
        "{typed}\n\n \n\n" + block + "\n\n{letter}\n",
        '<div class="WordSection1"><p class="MsoNormal">{typed}<o:p></o:p></p>'
        '<p class="MsoNormal"><o:p>&nbsp;</o:p></p><div style="border-top:solid #E1E1E1 1pt">'
        f'<p class="MsoNormal">{markup}</p></div>{{letter}}</div>',
        prefix,
    )


CLIENTS = {
    "gmail": Client(
        "{typed}\n\nOn Fri, Dec 25, 2026 at 10:15\u202fAM {name} <\n{address}> wrote:\n\n{quote}\n",
        '<div dir="ltr">{typed}</div><br><div class="gmail_quote"><div class="gmail_attr">'
        "On Fri, Dec 25, 2026 at 10:15 AM {name} &lt;{address}&gt; wrote:<br></div>"
        '<blockquote class="gmail_quote">{letter}</blockquote></div>',
    ),
    "outlook": _outlook(
        "RE: ",
        ("From", "{name} <{address}>"),
        ("Sent", "Friday, December 25, 2026 10:15 AM"),
        ("To", "{player}"),
        ("Subject", "{subject}"),
    ),
    "outlook-ru": _outlook(
        "RE: ",
        ("От", "{name} [mailto:{address}]"),
        ("Отправлено", "25 декабря 2026 г. 10:15"),
        ("Кому", "{player}"),
        ("Тема", "{subject}"),
    ),
    "apple": Client(
        "{typed}\n\nSent from my iPhone\n\n> On 25 Dec 2026, at 10:15, {name} <{address}> wrote:\n"
        "> \n{quote}\n",
        '{typed}<br><br><div dir="ltr">Sent from my iPhone</div><div dir="ltr"><br>'
        '<blockquote type="cite">On 25 Dec 2026, at 10:15, {name} &lt;{address}&gt; wrote:<br>'
        '</blockquote></div><blockquote type="cite">{letter}</blockquote>',
    ),
    "thunderbird": Client(
        "On 25/12/2026 10:15, {name} wrote:\n{quote}\n\n{typed}\n\n-- \nA. Player\n",
        '<div class="moz-cite-prefix">On 25/12/2026 10:15, {name} wrote:<br></div>'
        '<blockquote type="cite">{letter}</blockquote><p>{typed}</p>'
        '<pre class="moz-signature">-- \nA. Player</pre>',
        encoding="8bit",
        flowed=True,
    ),
    "yandex": Client(
        None,
        '<div>{typed}</div><div>&nbsp;</div><div>25.12.2026, 10:15, "{name}" &lt;{address}&gt;:'
        "</div><blockquote>{letter}</blockquote><div>&nbsp;</div><div>--&nbsp;</div>"
        "<div>Отправлено из мобильной Яндекс Почты</div>",
        encoding="8bit",
    ),
    "mailru": Client(
        "\n{typed}\n \n--\nИван Петров\nОтправлено из Почты Mail.ru\n \n"
        ">Пятница, 25 декабря 2026, 10:15 +03:00 от {name} <{address}>:\n> \n{quote}\n \n",
        '<div>{typed}</div><div>&nbsp;</div><div data-signature-widget="container">--<br>'
        "Иван Петров</div><blockquote>Пятница, 25 декабря 2026, 10:15 +03:00 от {name} "
        "&lt;{address}&gt;:<br>{letter}</blockquote>",
        encoding="base64",
    ),
}


def reply(client, letter, typed, *, html_only=False, charset="utf-8"):
    """The bytes that `client` sends when a letter's reader presses Reply and types `typed`."""
    style = CLIENTS[client]
    message = EmailMessage(policy.SMTP)
    message["From"] = str(letter["To"])
    message["To"] = str(letter["Reply-To"] or letter["From"])
    message["Subject"] = f"{style.prefix}{letter['Subject']}"
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain="client.example")
    if letter["Message-ID"]:
        message["In-Reply-To"] = message["References"] = str(letter["Message-ID"]).strip()

    name, address = parseaddr(str(letter["From"]))
    fields = {"name": name, "address": address, "player": letter["To"]}
    fields["subject"] = letter["Subject"]
    html = _html(style, letter, typed, fields).encode(charset, "xmlcharrefreplace").decode(charset)
    options = {"charset": charset, "cte": style.encoding}
    if html_only or style.text is None:
        message.set_content(html, "html", **options)
    else:
        text = _text(style, letter, typed, fields).replace("\u202f", " ")
        text = text.encode(charset, "replace").decode(charset)
        message.set_content(text, params={"format": "flowed"} if style.flowed else {}, **options)
        message.add_alternative(html, "html", **options)
    return message.as_bytes()


def _text(style, letter, typed, fields):
    line_end = " \n" if style.flowed else "\n"
    original = _wrap(letter.get_body(("plain",)).get_content(), line_end)
    quote = textwrap.indent(original, "> ", lambda line: True)
    typed = _wrap(typed, line_end) if style.flowed else typed
    return style.text.format(typed=typed, letter=original, quote=quote, **fields)


def _html(style, letter, typed, fields):
    page = letter.get_body(("html",)).get_content()
    original = re.sub(r"(?is)^.*?<body[^>]*>|</body>.*$", "", page)
    escaped = {name: escape(str(value)) for name, value in fields.items()}
    body = style.html.format(typed=escape(typed).replace("\n", "<br>"), letter=original, **escaped)
    return f"<html><body>{body}</body></html>"


def _wrap(text, line_end):
    options = {"width": 70, "break_long_words": False, "break_on_hyphens": False}
    return "\n".join(line_end.join(textwrap.wrap(line, **options)) for line in text.splitlines())
