"""The package as a user gets it: in a venv of its own, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from games.engine import registry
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
def test_an_installed_turnpost_serves_with_its_templates_and_data(source, make_site, tmp_path):
    venv = tmp_path / "venv"
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", venv])
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    options = ["--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    subprocess.check_call([*pip, "install", *options, source(tmp_path)])
    site = make_site(program=venv / "bin/turnpost", PYTHONPATH=None)

    site.serve()

    (installed,) = venv.glob("lib/*/site-packages")
    committed = ["git", "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES]
    files = subprocess.check_output(committed, cwd=ROOT, text=True).splitlines()
    assert [name for name in files if not (installed / name).exists()] == []
    web = site.client()
    wait_for(lambda: web.get("/readyz").is_success, "a sweep")
    for path in ("/", "/mailbox/", "/api/v1/docs/", "/static/admin/css/base.css"):
        assert web.get(path, follow_redirects=True).is_success, path
    offered = web.get("/api/v1/rulesets/").text
    assert all(f'"{name}"' in offered for name in registry.latest())
