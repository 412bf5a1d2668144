import re

import pytest
from django.db import OperationalError, connection

from games.engine import registry
from tests.support import tables
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("commits")


def test_pages_need_nothing_that_the_policy_forbids():
    games = [tables.running(name, people=1, bots=3) for name in registry.latest()]
    paths = ["/", "/games/", "/games/new/rat/", "/settings/", "/rules/rat/", "/nowhere/"]
    paths += [f"/games/{game_id}/{tail}" for game_id in games for tail in ("", "replay/")]
    ann = Visitor("Ann")
    for page in map(ann.open, paths):
        assert "default-src 'self';" in page.response["Content-Security-Policy"]
        assert "unsafe" not in page.response["Content-Security-Policy"]
        assert not re.search(r"<style|\sstyle=|\son[a-z]+=|src=\"(https?:)?//", page.html), (
            page.path
        )
        assert all(
            "src=" in script or "application/json" in script
            for script in re.findall(r"<script[^>]*>", page.html)
        )


def test_no_page_is_cached_but_what_is_the_same_for_everyone():
    game = f"/games/{tables.running('rat', people=1, bots=3)}/"
    ann = Visitor("Ann")
    for path in ("/", "/games/", "/settings/", game, f"{game}replay/", "/nowhere/"):
        assert "no-store" in ann.client.get(path)["Cache-Control"], path
    for path in ("sample.en.png", "data.1.json", "search.1.json"):
        assert ann.client.get(f"/rules/rat/{path}")["Cache-Control"] == "max-age=86400"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("ruleset", registry.latest().values(), ids=registry.latest())
def test_the_rules_page_is_the_rulesets_own_text(ruleset, language):
    page = Visitor(**{"Accept-Language": language}).open(f"/rules/{ruleset.name}/")
    for heading in re.findall(r"^## (.+)", ruleset.rulebook(language), re.MULTILINE):
        assert f"<h2>{heading}</h2>" in page.html


@pytest.mark.parametrize(
    "path", ["/nowhere/", "/rules/chess/", "/rules/rat/sample.xx.png", "/rules/rat/data.99.json"]
)
def test_a_wrong_address_gets_a_friendly_page(path):
    page = Visitor().open(path)
    assert page.status == 404
    assert "No such address" in page.text


def test_while_the_database_is_down_pages_give_a_plain_503():
    def refuse(execute, sql, params, many, context):
        raise OperationalError("the server has gone away")

    ann = Visitor("Ann")
    ann.client.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        page = ann.open("/games/")
    assert (page.status, page.response["Retry-After"]) == (503, "5")
    assert "Your games are safe" in page.text


def test_a_bug_gets_a_friendly_page_that_tells_nothing_of_it(monkeypatch):
    monkeypatch.setattr("games.services.queries.history.open_games", lambda: {}["a secret"])
    visitor = Visitor()
    visitor.client.raise_request_exception = False
    page = visitor.open("/games/open/")
    assert page.status == 500
    assert "Lost in the post" in page.text
    assert "secret" not in page.html
