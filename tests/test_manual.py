"""The manual's links lead somewhere, and its Russian page keeps up with the English one."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def column(page, heading):
    """The cells under this heading, in all of the page's tables."""
    cells = []
    for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
        head, _rule, *rows = (row.strip("| ").split(" | ") for row in table.splitlines())
        if heading in head:
            cells += [row[head.index(heading)] for row in rows]
    return cells


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_file_that_the_architecture_names_exists():
    named = r"`((?:api|config|examples|games|notifications|tests|web)/[\w./]+)`"
    paths = re.findall(named, prose(DOCS / "architecture.md"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_both_pages_for_players_list_the_same_commands():
    commands = column(DOCS / "playing.md", "Russian")
    assert commands
    assert column(DOCS / "playing.ru.md", "Команда") == commands
