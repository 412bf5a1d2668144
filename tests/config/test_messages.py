import gettext

import pytest

from tools import messages

CODE = """
from django.utils.translation import gettext as _, ngettext, pgettext_lazy
_("Hello, %(name)s")
ngettext("%(n)d game", "%(n)d games", n)
pgettext_lazy("verb", "Pass")
"""
PAGE = """{% load i18n %}
    <p title="it's">{% translate "Don't go" %}</p>
  {% blocktranslate trimmed count n=turns %}
    One turn
  {% plural %}
    {{ n }} turns
  {% endblocktranslate %}
 {% translate "May" context "month" %} {% include "x.html" with label=_("Label") %}
"""
RUSSIAN = """
msgid "Hello, %(name)s"
msgstr "Привет, %(name)s"

msgid "%(n)d game"
msgid_plural "%(n)d games"
msgstr[0] "%(n)d игра"
msgstr[1] "%(n)d игры"
msgstr[2] "%(n)d игр"

msgctxt "verb"
msgid "Pass"
msgstr "Пас"
"""


@pytest.fixture
def package(tmp_path):
    (tmp_path / "__init__.py").write_text(CODE)
    po = tmp_path / messages.CATALOGUE
    po.parent.mkdir(parents=True)
    po.write_text(RUSSIAN, encoding="utf-8")
    assert messages.main([str(tmp_path)]) == 0
    return tmp_path


def complaints(package):
    return "\n".join(messages.update(package, check=True))


def test_the_compiled_catalogue_has_russian_plurals_and_contexts(package):
    russian = gettext.translation("django", package / "locale", ["ru"])

    counted = [russian.ngettext("%(n)d game", "%(n)d games", n) % {"n": n} for n in (21, 3, 11)]
    assert counted == ["21 игра", "3 игры", "11 игр"]
    assert russian.pgettext("verb", "Pass") == "Пас"
    assert messages.main(["--check", str(package)]) == 0


def test_strings_are_found_in_templates(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(PAGE)

    assert [(each.id, each.context) for each in messages.strings(page)] == [
        ("Don't go", None),
        (("One turn", "%(n)s turns"), None),
        ("May", "month"),
        ("Label", None),
    ]


def test_moving_code_changes_no_catalogue(package):
    (package / "__init__.py").rename(package / "moved.py")

    assert complaints(package) == ""


def test_a_string_goes_to_the_nearest_catalogue(package):
    (package / "inner/locale").mkdir(parents=True)
    (package / "inner/words.py").write_text(CODE.replace("Hello", "Goodbye"))

    messages.main([str(package)])

    assert "Goodbye" in (package / "inner" / messages.CATALOGUE).read_text()
    assert "Goodbye" not in (package / messages.CATALOGUE).read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("__init__.py", "Hello", "Hi", "not translated: 'Hi, %(name)s'"),
        ("__init__.py", 'pgettext_lazy("verb", "Pass")', "", "django.po: out of date"),
        (messages.CATALOGUE, "Привет", "Здравствуйте", "django.mo: out of date"),
        (messages.CATALOGUE, "Привет, %(name)s", "Привет, %(nam)s", "unknown placeholder nam"),
    ],
)
def test_the_check_names_what_is_amiss(package, file, old, new, complaint):
    path = package / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    assert complaint in complaints(package)
    assert messages.main(["--check", str(package)]) == 1
