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


@pytest.fixture(scope="session")
def rulesets_with_example(example_site):
    """What the registry finds through the entry points, once that folder is on the path."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(example_site)
        return registry.installed.__wrapped__()


@pytest.fixture
def highcard(example_site, rulesets_with_example, monkeypatch):
    """The example ruleset, registered for one test and for the processes that it starts."""
    monkeypatch.setattr(sys, "path", [str(example_site), *sys.path])
    monkeypatch.setattr(registry, "installed", lambda: rulesets_with_example)
    return registry.pinned("highcard", 1)


@pytest.fixture
def rules(highcard):
    """The example's moves, facts and referee."""
    return import_module("highcard.rules")
