import re

import pytest

from games.models import Game, Player
from tests.support import tables
from tests.support.letters import sent
from tests.support.pages import Visitor
from web import first_run

pytestmark = pytest.mark.usefixtures("commits")


def link_in(letter):
    return re.search(r"/sign-in/\w+/", letter.body)[0]


def code_in(letter):
    return re.search(r"\b\d{4} \d{4}\b", letter.body)[0]


def is_signed_in(visitor):
    return visitor.open("/games/").path == "/games/"


@pytest.fixture
def public_site(settings):
    settings.TURNPOST_LOCAL_MAILBOX = False


def test_a_newcomer_signs_in_by_code_and_gives_a_name():
    visitor = Visitor()
    asked = visitor.open("/sign-in/").send(email=" Ann@Example.ORG ")
    hello = asked.send(code=code_in(sent("Ann", "code")[0]))
    assert hello.send(name="Ann", time_zone="moscow").path == "/games/"
    ann = Player.objects.get(email="ann@example.org")
    assert (ann.name, ann.time_zone) == ("Ann", "Europe/Moscow")


def test_a_wrong_code_signs_nobody_in_and_five_spoil_the_right_one():
    visitor = Visitor()
    page = visitor.open("/sign-in/").send(email="ann@example.org")
    for _try in range(5):
        assert "That code is wrong" in page.send(code="0").text
    assert "That code is wrong" in page.send(code=code_in(sent("Ann")[0])).text
    assert not is_signed_in(visitor)


def test_a_link_acts_only_on_post_and_only_once():
    tables.person("Ann")
    Visitor().open("/sign-in/").send(email="ann@example.org")
    link, scanner, ann = link_in(sent("Ann")[0]), Visitor(), Visitor()
    scanned = scanner.open(link)
    assert not is_signed_in(scanner)
    assert ann.open(link).send().path == "/games/"
    assert scanned.send().status == 410
    assert not is_signed_in(scanner)


def test_the_link_in_a_turn_letter_leads_through_sign_in_to_the_game():
    game_id = tables.running()
    letter = sent("Ann", "turn")[0]
    visitor = Visitor()
    page = visitor.open(re.search(r"/games/\d+/", letter.body)[0])
    assert page.path == "/sign-in/"
    page.send(email="ann@example.org")
    assert visitor.open(link_in(sent("Ann", "code")[0])).send().path == f"/games/{game_id}/"


def test_asking_for_another_letter_keeps_where_the_visitor_was_going():
    tables.person("Ann")
    visitor = Visitor()
    page = visitor.open("/settings/").send(email="ann@example.org")
    again = visitor.open(re.search(r'href="([^"]+)">Ask for another', page.html)[1])
    page = again.send(email="ann@example.org")
    assert page.send(code=code_in(sent("Ann", "code")[-1])).path == "/settings/"


def test_a_link_to_another_accounts_game_says_who_is_signed_in():
    assert "You are signed in as lou@example.org." in Visitor("Lou").game(tables.running()).text


def test_a_known_and_an_unknown_address_get_the_same_answer():
    tables.person("Ann")
    known = Visitor().open("/sign-in/").send(email="ann@example.org")
    unknown = Visitor().open("/sign-in/").send(email="bob@example.org")
    assert known.text.replace("ann@", "bob@") == unknown.text


def test_a_mistyped_address_is_refused_beside_what_was_typed():
    page = Visitor().open("/sign-in/").send(email="ann.example.org")
    assert page.status == 400
    assert "is not an email address" in page.text
    assert 'value="ann.example.org"' in page.html


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "/\\example.org"])
def test_signing_in_never_leads_to_another_site(elsewhere):
    answer = Visitor("Ann").client.get("/sign-in/", {"next": elsewhere})
    assert answer.url == "/games/"


def test_signing_out_ends_the_session():
    ann = Visitor("Ann")
    ann.open("/games/").send("/sign-out/")
    assert not is_signed_in(ann)


@pytest.mark.parametrize("ruleset", ["rat", "caliber45"])
def test_on_ones_own_machine_one_click_starts_a_game(ruleset):
    page = Visitor().open("/").send(f"/games/new/{ruleset}/bots/", time_zone="Asia/Tokyo")
    game = Game.objects.get()
    assert (page.path, game.ruleset, game.status) == (f"/games/{game.pk}/", ruleset, "running")
    assert "Your move" in page.text
    assert "Asia/Tokyo" in page.text


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded"])
def test_behind_a_proxy_nobody_is_let_in_without_a_letter(header):
    visitor = Visitor(**{header: "203.0.113.7"})
    home = visitor.open("/")
    assert home.send("/games/new/rat/bots/").path == "/sign-in/"
    assert (
        visitor.client.post("/sign-in/local/", home.form("/language/")["hidden"]).status_code == 404
    )
    assert not Player.objects.exists()


def test_on_a_public_site_playing_bots_leads_through_sign_in_to_the_game(public_site):
    visitor = Visitor()
    visitor.open("/").send("/games/new/caliber45/bots/").send(email="ann@example.org")
    assert not Game.objects.exists()
    page = visitor.open(link_in(sent("Ann")[0])).send().send(name="Ann", time_zone="UTC")
    assert page.path == f"/games/{Game.objects.get(ruleset='caliber45').pk}/"


def test_someone_who_may_not_host_is_told_so(settings):
    settings.TURNPOST_HOSTS = []
    ann = Visitor("Ann")
    for page in (ann.open("/").send("/games/new/rat/bots/"), ann.open("/games/new/rat/")):
        assert page.status == 403
        assert "only listed players" in page.text


def test_a_visitor_switches_language_and_a_player_keeps_theirs():
    assert "Настольные игры" in Visitor().open("/").send("/language/", language="ru").text
    ann = Visitor("Ann", **{"Accept-Language": "ru"})
    assert "My games" in ann.open("/games/").text
    assert "Мои игры" in ann.open("/games/").send("/language/", language="ru").text
    assert Player.objects.get().language == "ru"


def test_the_local_player_takes_the_language_of_their_first_visit(settings):
    settings.TURNPOST_LOCAL_MAILBOX = True
    first_run.local_player()
    page = Visitor(**{"Accept-Language": "ru"}).open("/").send("/games/new/rat/bots/")
    assert "Крыса" in page.text
    assert Player.objects.get().language == "ru"
