import html
import re
from io import StringIO

import pytest
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command
from django.test import Client

from games.models import Event, Game
from notifications import mailbox
from notifications.models import Delivery, IncomingMail, LocalLetter
from tests.support import tables
from tests.support.letters import say
from tests.support.replies import first_turn, played


@pytest.fixture(autouse=True)
def _local_site(commits, settings):
    settings.EMAIL_BACKEND = "notifications.mailbox.MailboxBackend"


def welcome():
    said = StringIO()
    call_command("welcome", stdout=said)
    return said.getvalue()


def page_for(name):
    return f"/mailbox/{LocalLetter.objects.filter(recipient=f'{name}@example.org').last().pk}/"


def test_a_newcomer_finds_a_turn_letter_and_plays_by_its_button(client):
    assert "http://127.0.0.1:8000/mailbox/" in welcome()
    page = client.get("/mailbox/")
    assert page.context["shown"].kind == "turn"
    address = f"/mailbox/{page.context['shown'].pk}/"
    letter = client.get(f"{address}html/").text
    assert 'src="data:image/png;base64,' in letter
    assert "mailto:" not in letter

    button = html.unescape(re.search(r'href="(/mailbox/[^"]+)"', letter)[1])
    command = client.get(button).context["form"]["text"].value()
    answer = client.post(address, {"text": command}, follow=True)

    assert Event.objects.filter(source=Event.Source.MAIL).count() == 1
    assert answer.context["shown"].kind == "turn"
    assert answer.context["shown"] != page.context["shown"]


def test_only_an_empty_database_gets_a_game():
    tables.person("Ann")
    assert "/mailbox/" in welcome()
    assert not Game.objects.exists()


def test_a_double_click_plays_once_and_a_changed_text_is_a_new_reply(client):
    game, address = first_turn(), page_for("bob")
    for text in ("red Кипр", "red Кипр", "pass"):
        client.post(address, {"text": text, "nonce": "1"})
    assert played(game) == ["red Cyprus", "pass"]


def test_an_empty_reply_is_not_sent(client):
    first_turn()
    assert "This field is required" in client.post(page_for("bob"), {"text": " "}).text
    assert not IncomingMail.objects.exists()


def test_a_new_letter_is_answered(client):
    assert "No letters yet" in client.get("/mailbox/").text
    assert "in a moment" in client.get("/mailbox/?after=x").text
    wrong = client.post("/mailbox/write/", {"sender": "ann", "text": "help"})
    assert "is not an email address" in wrong.text
    answer = client.post("/mailbox/write/", {"sender": "Ann@x.org", "text": "help"}, follow=True)
    assert answer.context["shown"].recipient == "ann@x.org"


def test_an_attachment_can_be_saved(client):
    first_turn()
    answer = client.post(page_for("bob"), {"text": "my data"}, follow=True)
    saved = client.get(f"/mailbox/{answer.context['shown'].pk}/attachment/")
    assert "bob@example.org" in str(saved.json())


def test_markup_in_a_letter_stays_text_and_no_script_may_run(client, clock):
    say(tables.running(), 0, "<script>alert(1)</script>")
    clock.run(minutes=10)
    page, letter = client.get(page_for("bob")), client.get(page_for("bob") + "html/")
    for shown in (page, letter):
        assert "&lt;script&gt;" in shown.text
        assert "<script>" not in shown.text
    assert "default-src 'none'" in letter["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_the_page_speaks_russian(client):
    assert "Писем пока нет" in client.get("/mailbox/", headers={"Accept-Language": "ru"}).text


@pytest.mark.parametrize("header", [None, "X-Forwarded-For", "Forwarded"])
def test_there_is_no_page_on_another_site_or_through_a_proxy(settings, header):
    tables.forming()
    letter = page_for("bob")
    settings.TURNPOST_LOCAL_MAILBOX = bool(header)
    client = Client(enforce_csrf_checks=True, headers={header: "192.0.2.1"} if header else {})
    for address in ("/mailbox/", "/mailbox/list/", "/mailbox/write/", letter, f"{letter}html/"):
        assert client.get(address).status_code == client.post(address).status_code == 404


def test_another_site_cannot_send_a_reply():
    tables.forming()
    client = Client(enforce_csrf_checks=True)
    assert client.post(page_for("bob"), {"text": "join"}).status_code == 403


def test_a_site_without_the_page_keeps_no_letters(settings):
    settings.TURNPOST_LOCAL_MAILBOX = False
    tables.forming()
    assert not LocalLetter.objects.exists()
    with pytest.raises(CommandError, match="no mailbox page"):
        welcome()


def test_a_letter_shows_once_and_is_pruned_in_time(clock):
    tables.forming(people=2, bots=2)
    EmailMessage(to=["a@b.c"], headers={"Message-ID": Delivery.objects.get().message_id}).send()
    mailbox.prune()
    assert LocalLetter.objects.count() == 1
    clock.set(clock.now + mailbox.KEPT_FOR * 2)
    mailbox.prune()
    assert not LocalLetter.objects.exists()
