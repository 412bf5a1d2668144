import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from games.engine import registry

EXAMPLE = Path(__file__).parents[3] / "examples" / "highcard"


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    """A folder into which pip has built and installed the example ruleset, offline."""
    site = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--quiet", "--no-cache-dir"]
    subprocess.run([*pip, *offline, "--target", site, EXAMPLE], check=True)
    return site


@pytest.fixture
def highcard(example_site, monkeypatch):
    """The example ruleset, found through its entry point for the length of one test."""
    monkeypatch.syspath_prepend(example_site)
    monkeypatch.setenv("PYTHONPATH", str(example_site), prepend=os.pathsep)
    registry.installed.cache_clear()
    yield registry.pinned("highcard", 1)
    registry.installed.cache_clear()


@pytest.fixture
def rules(highcard):
    """The example's moves, facts and referee."""
    return import_module("highcard.rules")
