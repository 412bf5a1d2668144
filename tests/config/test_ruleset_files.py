from dataclasses import replace

import pytest
from django.contrib.staticfiles import finders

from games.engine import registry
from web import boards

FILES = {
    "1/rules.en.md": "Old rules",
    "1/templates/own/board.html": '{{ board }} {% include "own/part.html" only %}',
    "1/templates/own/part.html": "{% load static %}old {% static 'own/a.css' %}",
    "1/static/own/a.css": "old{}",
    "1/static/own/b.css": "kept{}",
    "2/rules.en.md": "New rules",
    "2/templates/own/part.html": "{% load static %}new {% static 'own/a.css' %}",
    "2/static/own/a.css": "new{}",
}


@pytest.fixture
def versions(monkeypatch, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    model = registry.installed()[0]
    both = tuple(replace(model, name="own", version=n, home=tmp_path / str(n)) for n in (1, 2))
    monkeypatch.setattr(registry, "installed", lambda: both)
    return both


def test_each_version_has_its_own_templates_and_static_files(versions, client, db):
    old, new = versions
    assert boards.render(old, "Hi", playable=False) == "Hi old /static/own/a.css"
    assert boards.render(new, "Hi", playable=False) == "Hi new /static/v2/own/a.css"
    assert client.get("/static/own/a.css").getvalue() == b"old{}"
    assert client.get("/static/v2/own/a.css").getvalue() == b"new{}"
    assert boards.static_url(new, "own/b.css") == "/static/own/b.css"
    listed = [(path, store) for each in finders.get_finders() for path, store in each.list(None)]
    assert {store.prefix for path, store in listed if path == "own/a.css"} == {"", "v2"}


@pytest.mark.parametrize(
    ("address", "text"),
    [
        ("/rules/own/", "New rules"),
        ("/rules/own/1/", "Old rules"),
        ("/api/v1/rulesets/own/rules/", "New rules"),
        ("/api/v1/rulesets/own/rules/?version=1", "Old rules"),
    ],
)
def test_each_version_has_its_own_rules_page(versions, client, db, address, text):
    assert text in client.get(address).text


@pytest.mark.parametrize("address", ["/rules/own/3/", "/api/v1/rulesets/own/rules/?version=3"])
def test_a_version_that_is_not_installed_is_not_found(versions, client, db, address):
    assert client.get(address).status_code == 404
