"""The package as a user gets it: in a venv of its own, away from the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine import registry
from tests.support.api import start_game
from tests.support.relay import text_of
from tests.support.waiting import wait_for

ROOT = Path(__file__).parents[2]
PACKAGES = ("api", "config", "games", "notifications", "web")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout"),
]


def wheel(folder):
    subprocess.check_call(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
    )
    (built,) = folder.glob("*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_turnpost_serves_its_pages_and_plays_by_mail(
    source, make_site, relay, tmp_path
):
    venv = tmp_path / "venv"
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", venv])
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    options = ["--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    subprocess.check_call([*pip, "install", *options, source(tmp_path)])
    site = make_site(program=venv / "bin/turnpost", PYTHONPATH=None, EMAIL_URL=relay.url)

    site.serve()

    (installed,) = venv.glob("lib/*/site-packages")
    committed = ["git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES]
    files = subprocess.check_output(committed, cwd=ROOT, text=True).splitlines()
    assert [name for name in files if not (installed / name).exists()] == []
    web = site.client()
    wait_for(lambda: web.get("/readyz").is_success, "a sweep")
    for path in ("/", "/api/v1/docs/", "/static/admin/css/base.css"):
        assert web.get(path, follow_redirects=True).is_success, path
    host = site.api(site.add_player("ann@example.org", "Ann"))
    for ruleset in registry.latest():
        game_id = start_game([host], ruleset=ruleset, bots=3).split("/")[1]
        play_a_mailed_turn(site, relay, game_id)
    site.run("audit")


def play_a_mailed_turn(site, relay, game_id):
    def letter(kind):
        return relay.take(kind=kind, where=lambda each: each["X-Turnpost-Game"] == game_id)

    turn = letter("turn")
    assert "image/png" in [part.get_content_type() for part in turn.walk()]
    site.reply(turn, re.search("› (.*)", text_of(turn))[1])
    assert "Done:" in text_of(letter("receipt"))
    assert letter("turn")["Reply-To"] != turn["Reply-To"]
