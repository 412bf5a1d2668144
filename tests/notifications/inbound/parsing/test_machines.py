import pytest

from notifications import marker
from notifications.dead_addresses import names_a_dead_address
from notifications.inbound.parsing import read
from tests.support.raw_mail import multipart, raw_mail

ORIGINAL = "Message-ID: <1@example.net>\nReply-To: play+abc@example.net\nTo: ann@example.org\n\nHi"
DAEMON = "From: MAILER-DAEMON@example.org"


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        ("Auto-Submitted: no", "reply"),
        ("Precedence: normal", "reply"),
        ("X-Auto-Response-Suppress: DR, OOF, AutoReply", "reply"),
        ("List-Unsubscribe: <mailto:off@example.org>\nIn-Reply-To: <1@example.net>", "reply"),
        ("Subject: Re: Undeliverable: Your turn", "reply"),
        ("From: postmaster@example.org", "reply"),
        ("From: postmaster@example.org\nSubject: Odp: Your turn", "reply"),
        ("Subject: Re: Your turn (out of office)\nUser-Agent: Thunderbird", "reply"),
        ("X-Autoreply: false", "reply"),
        ("Subject: Delivery problem with my move\nX-Mailer: iPhone Mail (22A)", "reply"),
        ("Subject: Недоставленное письмо\nMessage-ID: <1@mail.gmail.com>", "reply"),
        ("From: Ann (System Administrator) <ann@example.org>\nSubject: Hi", "reply"),
        ("Subject: Re: Your turn - Automatic reply", "auto"),
        ("From: bounces+1@example.org", "auto"),
        ("Subject: On vacation", "reply"),
        ("Subject: Re: Ann is out of the office.", "reply"),
        ("Subject: Ann is out of the office.", "auto"),
        ("Subject: Otomatik yanıt: Your turn", "auto"),
        ("Subject: Przeczytano: Your turn", "auto"),
        ("Delivered-To: Autoresponder", "auto"),
        ("Subject: Nie można dostarczyć: Your turn", "bounce"),
        ("Auto-Submitted: Auto-Replied (vacation)", "auto"),
        ("Precedence: bulk", "auto"),
        ("List-Id: <friends.example.org>", "auto"),
        ("X-Turnpost-Kind: turn", "auto"),
        ("Return-Path: <>", "auto"),
        ("From: no-reply@example.org", "auto"),
        ("Subject: Автоматический ответ: Ваш ход", "auto"),
        ("Subject: Read: Your turn", "auto"),
        (DAEMON, "bounce"),
        ("Subject: Undeliverable: Your turn", "bounce"),
        ("X-HmXmrOriginalRecipient: ann@example.org", "complaint"),
    ],
)
def test_only_a_person_has_typed_text(field, kind):
    mail = read(raw_mail("pass", field))
    assert (mail.kind, mail.text) == (kind, "pass" if kind == "reply" else "")


@pytest.mark.parametrize(
    ("text", "alone", "as_an_answer"),
    [
        ("Hello,\nThis is an automatic reply.\nBack", "auto", "auto"),
        ("Это автоматический ответ.", "auto", "auto"),
        ("I am out of the office until Monday.\n\npass", "auto", "reply"),
        ("Your message to ann@example.org could not be delivered.", "bounce", "reply"),
        ("pass\n\n> This is an automatic reply.", "reply", "reply"),
    ],
)
def test_a_machine_with_plain_headers_is_known_by_its_words(text, alone, as_an_answer):
    fields = ["X-Other: 1", "In-Reply-To: <1@example.net>", "User-Agent: Thunderbird"]
    assert [read(raw_mail(text, field)).kind for field in fields] == [alone, as_an_answer, "reply"]


@pytest.mark.parametrize(
    "words",
    [
        "I will be on annual leave next week.",
        "My first try to play@example.net could not be delivered.",
        "This message was sent automatically from my watch.",
    ],
)
def test_a_button_s_mail_is_a_person_s_whatever_its_words(words):
    closing = marker.closing("en", "k3" * 10)
    unsubscribe = "List-Unsubscribe: <mailto:off@example.org>"
    assert read(raw_mail(f"pass\n\n{words}\n\n{closing}", unsubscribe)).kind == "reply"
    assert read(raw_mail(f"{words}\n\n{marker.opening('en')}\n{closing}")).kind != "reply"


def test_words_alone_make_no_bounce_of_mail_to_a_reply_address():
    text = "pass\n\nMy first try to play@example.net could not be delivered."
    assert read(raw_mail(text, f"To: play+{'k3' * 10}@example.net")).kind == "reply"


def test_a_bounce_with_broken_parameters_is_still_read():
    kind = "multipart/report; name*0*=a; name*=b"
    assert read(raw_mail("550 No such user", DAEMON, content_type=kind)).report.dead_address


UNAVAILABLE = "550 Requested action not taken: mailbox unavailable"
MAIL_RU = "550 Message was not accepted -- invalid mailbox.  Local mailbox spam@mail.ru is"


@pytest.mark.parametrize(
    ("refusal", "dead"),
    [
        ("550 5.7.1 No such user!", True),
        (f"{MAIL_RU} unavailable: user not found", True),
        (f"{MAIL_RU} unavailable: user is terminated", True),
        (UNAVAILABLE, True),
        (f"{UNAVAILABLE}\nFailure sending mail. Try again later", False),
        (f"{UNAVAILABLE}\nSender address is not allowed", False),
        (f"{UNAVAILABLE}\nMail send limit exceeded", False),
        ("554 5.7.1 Relay access denied", False),
    ],
)
def test_a_relay_s_refusal_says_whether_the_address_is_dead(refusal, dead):
    assert names_a_dead_address(refusal) is dead


def test_a_webmail_s_bounce_is_one_though_it_names_a_client():
    fields = ("Subject: Undeliverable", "User-Agent: Webmail", "In-Reply-To: <1@example.net>")
    assert read(raw_mail("It was not delivered to ann@example.org", *fields)).kind == "bounce"


@pytest.mark.parametrize(
    ("action", "diagnosis", "dead"),
    [
        ("failed", "550 5.1.1 No such user", True),
        ("failed", "550 Unknown user", True),
        ("failed", "552 5.2.2 Mailbox full", False),
        ("failed", "550 5.7.1 Recipient address not found in the allowed list", False),
        ("failed", "550 5.1.1 Blocked as spam", False),
        ("failed", "554 Transaction failed", False),
        ("delayed", "450 4.1.1 User unknown", False),
    ],
)
@pytest.mark.parametrize("standard", [True, False])
def test_a_bounce_says_whether_the_address_is_dead(action, diagnosis, dead, standard):
    status = f"Final-Recipient: rfc822; Ann@example.org\nAction: {action}\n"
    status += f"Diagnostic-Code: smtp; {diagnosis}"
    parts = [("message/delivery-status", status), ("message/rfc822", ORIGINAL)]
    pasted = raw_mail(f"<ann@example.org>: {diagnosis}\n\n{ORIGINAL}", DAEMON)
    mail = read(multipart("report", parts) if standard else pasted)
    assert (mail.kind, mail.report.dead_address) == ("bounce", dead)
    assert mail.report.recipient == "ann@example.org"
    assert mail.report.message_ids == ("<1@example.net>",)
    assert "play+abc@example.net" in mail.report.addresses
    assert mail.full_text.strip().endswith("Hi")


@pytest.mark.parametrize(("feedback", "unwanted"), [("abuse", True), ("not-spam", False)])
def test_a_complaint_says_whether_our_mail_is_unwanted(feedback, unwanted):
    parts = [("message/feedback-report", f"Feedback-Type: {feedback}")]
    mail = read(multipart("report", [*parts, ("text/rfc822-headers", ORIGINAL)]))
    assert (mail.kind, mail.report.unwanted) == ("complaint", unwanted)
    assert mail.report.recipient == "ann@example.org"
