from dataclasses import replace

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from games.engine import registry


def test_a_ruleset_brings_its_own_templates_and_static_files(monkeypatch, tmp_path, client, db):
    for name, text in {
        "templates/own/board.html": "{{ board }}!",
        "static/own/a.css": "b{}",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    outsider = replace(registry.installed()[0], name="own", home=tmp_path)
    monkeypatch.setattr(registry, "installed", lambda: (outsider,))

    assert render_to_string("own/board.html", {"board": "Hello"}) == "Hello!"
    assert client.get("/static/own/a.css").getvalue() == b"b{}"
    assert "own/a.css" in [path for each in finders.get_finders() for path, _ in each.list(None)]
