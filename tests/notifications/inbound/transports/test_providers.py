import base64
import email.policy
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.db import OperationalError

from games.models import Player
from notifications import tokens
from notifications.models import Delivery, IncomingMail
from tests.support import tables
from tests.support.replies import draft, first_turn, latest, played

SECRET, SIGNING_KEY = "mailgun:a-secret", "a-signing-key"
SIGNATURE = {
    "timestamp": "1800000000",
    "token": "abc",
    "signature": hmac.new(SIGNING_KEY.encode(), b"1800000000abc", "sha256").hexdigest(),
}


@pytest.fixture
def post(commits, client, settings):
    given = {"WEBHOOK_SECRET": SECRET, "MAILGUN_WEBHOOK_SIGNING_KEY": SIGNING_KEY}
    settings.ANYMAIL = settings.ANYMAIL | given

    def post(route, data, secret=SECRET, **options):
        headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
        return client.post(f"/anymail/{route}/", data, headers=headers, **options).status_code

    return post


def as_mime(reply):
    return {**SIGNATURE, "recipient": reply["To"], "body-mime": reply.as_bytes().decode()}


def test_a_turn_is_played_once_through_the_webhook(post):
    game = first_turn()
    fields = as_mime(draft(latest("Bob"), "red Cyprus"))
    assert [post("mailgun/inbound_mime", fields) for _ in range(2)] == [200, 200]
    assert played(game) == ["red Cyprus"]


def test_a_message_that_the_provider_took_apart_and_forwarded_is_played(post):
    game = first_turn()
    reply = draft(latest("Bob"), "red Кипр")
    fields = {
        "FromFull": {"Email": "bob@example.org", "Name": "Боб"},
        "ToFull": [{"Email": reply["To"], "Name": ""}],
        "OriginalRecipient": "0123@inbound.provider.test",
        "Subject": "Re: ваш ход",
        "TextBody": reply.get_content(),
        "Headers": [{"Name": "Message-ID", "Value": reply["Message-ID"]}],
    }
    assert post("postmark/inbound", fields, content_type="application/json") == 200
    assert played(game) == ["red Cyprus"]


def test_the_webhooks_are_off_without_their_secret_and_shut_to_a_wrong_one(post, settings):
    first_turn()
    fields = as_mime(draft(latest("Bob"), "pass"))
    assert post("mailgun/inbound_mime", fields, secret="mailgun:guess") == 401
    assert post("mailgun/inbound_mime", fields | {"signature": "0"}) == 400
    assert post("nobody/inbound", fields) == 404
    settings.ANYMAIL = {}
    assert post("mailgun/inbound_mime", fields) == 404
    assert not IncomingMail.objects.exists()


def test_the_provider_keeps_the_mail_while_the_database_is_down(post, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr(tokens, "find", fail)
    fields = {**SIGNATURE, "body-mime": "From: a@example.org\n\nhelp"}
    assert post("mailgun/inbound_mime", fields) == 503


@pytest.mark.parametrize(
    ("event", "severity", "response", "named_by", "stops"),
    [
        ("failed", "permanent", "550 5.1.1 No such user", "metadata", True),
        ("failed", "permanent", "550 5.1.1 No such user", "message-id", True),
        ("complained", None, None, "metadata", True),
        ("failed", "permanent", "550 5.1.1 No such user", None, False),
        ("failed", "permanent", "552 5.2.2 Mailbox full", "metadata", False),
        ("failed", "temporary", "450 4.1.1 No such user", "metadata", False),
    ],
)
def test_mail_stops_for_a_dead_address_or_a_complaint_about_our_own_letter(
    post, event, severity, response, named_by, stops
):
    tables.forming()
    letter = latest("Bob", "invitation")
    message_id = letter.extra_headers["Message-ID"] if named_by == "message-id" else "<x@y.test>"
    data = {
        "event": event,
        "severity": severity,
        "recipient": "bob@example.org",
        "delivery-status": {"message": response},
        "message": {"headers": {"message-id": message_id.strip("<>")}},
        "user-variables": letter.metadata if named_by == "metadata" else {},
    }
    report = {"signature": SIGNATURE, "event-data": data}
    assert post("mailgun/tracking", report, content_type="application/json") == 200
    assert Player.objects.get(name="Bob").gets_mail is not stops


class MailgunApi(BaseHTTPRequestHandler):
    def do_POST(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = email.message_from_bytes(head + body, policy=email.policy.HTTP)
        self.server.forms.append(
            {
                part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
                for part in form.iter_parts()
            }
        )
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(json.dumps({"id": "<1@provider.test>", "message": "Queued."}).encode())


@pytest.fixture
def mailgun(commits, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), MailgunApi) as server:
        server.forms, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        api = f"http://127.0.0.1:{server.server_port}/v3"
        settings.ANYMAIL = settings.ANYMAIL | {"MAILGUN_API_KEY": "key", "MAILGUN_API_URL": api}
        settings.EMAIL_BACKEND = "anymail.backends.mailgun.EmailBackend"
        yield server
        server.shutdown()


def test_a_letter_goes_out_whole_through_a_provider(mailgun):
    tables.running("caliber45", people=1, bots=1)
    [form], delivery = mailgun.forms, Delivery.objects.get()
    assert delivery.status == Delivery.Status.SENT
    assert form["from"] == b"Turnpost <play@turnpost.localhost>"
    assert form["h:Reply-To"].decode() == tokens.reply_address(delivery.token)
    assert form["v:letter"].decode() == delivery.uid
    assert form["inline"].startswith(b"\x89PNG")


def test_a_refused_key_alerts_the_operator_and_is_no_bounce(mailgun):
    mailgun.status = 401
    tables.running("caliber45", people=1, bots=1)
    delivery = Delivery.objects.get()
    assert (delivery.status, delivery.needs_operator) == (Delivery.Status.WAITING, True)
    assert delivery.player.gets_mail
