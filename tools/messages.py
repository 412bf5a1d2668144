"""Keeps the Russian catalogues in step with the code, with no need for gettext.

    python -m tools.messages [DIR...]           extract, merge and compile
    python -m tools.messages --check [DIR...]   change nothing, and fail on what is amiss

A string belongs to the nearest `locale` folder above its file. A package with none gets one.
"""

import argparse
import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("api", "config", "games", "notifications", "web")
CATALOGUE = Path("locale/ru/LC_MESSAGES/django.po")
TEMPLATE_SUFFIXES = (".html", ".txt", ".svg")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": arguments for name, arguments in DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
}
HEADERS = [
    ("Language", "ru"),
    ("Content-Type", "text/plain; charset=utf-8"),
    (
        "Plural-Forms",
        "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
        "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
    ),
]
PLACEHOLDER = re.compile(r"%\(\w+\)|\{\w+[}:!]")
TRANSLATING = re.compile(r"django\.utils\.translation|import (translation|gettext)")
TEMPLATE_CALL = re.compile(
    r"""\b(?:n?p?gettext|_)\((?:\s*u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")\s*,?)+(?:\s*count)?\)"""
)


class Undated(Catalog):
    """A catalogue whose bytes depend on its messages alone."""

    def __init__(self) -> None:
        super().__init__(locale="ru", header_comment="", fuzzy=False, charset="utf-8")

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return HEADERS

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        raise AttributeError("the headers are fixed")


def sources(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.suffix == ".py" or ("templates" in path.parts and path.suffix in TEMPLATE_SUFFIXES):
            yield path


def strings(path: Path) -> Iterator[Message]:
    code = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        # templatize leaves filler round its calls, which Python's tokenizer may refuse.
        code = "\n".join(TEMPLATE_CALL.findall(templatize(code, origin=str(path))))
    elif not TRANSLATING.search(code):
        return
    for _, text, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
        yield Message(text, context=context)


def owner(path: Path, root: Path) -> Path:
    """The nearest folder with a catalogue, or else the package that was named."""
    inside = [folder for folder in path.parents if folder.is_relative_to(root)]
    packages = [folder for folder in root.parents if (folder / "__init__.py").exists()]
    return next((folder for folder in inside + packages if (folder / "locale").is_dir()), root)


def gather(root: Path) -> dict[Path, list[Message]]:
    """The strings of every catalogue that has a say in `root`, by the folder that owns it."""
    top = owner(root / "__init__.py", root)
    found: dict[Path, list[Message]] = defaultdict(list)
    for path in sources(top):
        folder = owner(path, top)
        if folder == top or folder.is_relative_to(root):
            found[folder].extend(strings(path))
    return {
        folder: messages
        for folder, messages in found.items()
        if messages or (folder / CATALOGUE).exists()
    }


def merged(po: Path, messages: list[Message]) -> Catalog:
    """The strings in use, each with the translation that it already has."""
    old = read_po(io.BytesIO(po.read_bytes()), locale="ru") if po.exists() else Undated()
    catalogue = Undated()
    for message in sorted(messages):
        known = old.get(message.id, message.context)
        if known is None or known.pluralizable != message.pluralizable:
            known = Message(message.id, ("", "", "") if message.pluralizable else "")
        catalogue.add(
            message.id, known.string, context=message.context, user_comments=known.user_comments
        )
    return catalogue


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def rendered(po: Path, catalogue: Catalog) -> dict[Path, bytes]:
    source, compiled = io.BytesIO(), io.BytesIO()
    write_po(source, catalogue, width=100, no_location=True)
    write_mo(compiled, catalogue)
    return {po: source.getvalue().strip() + b"\n", po.with_suffix(".mo"): compiled.getvalue()}


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if not message.id:
            continue
        english, russian = forms(message.id), forms(message.string)
        if not all(russian):
            yield f"not translated: {english[0]!r}"
        elif unknown := placeholders(russian) - placeholders(english):
            yield f"unknown placeholder {min(unknown)} in the translation of {english[0]!r}"


def placeholders(texts: tuple[str, ...]) -> set[str]:
    return {found.strip("%(){}:!") for text in texts for found in PLACEHOLDER.findall(text)}


def update(root: Path, *, check: bool) -> Iterator[str]:
    """Brings the catalogues up to date, unless it only checks, and yields what is amiss."""
    for folder, messages in gather(root).items():
        po = folder / CATALOGUE
        catalogue = merged(po, messages)
        yield from (f"{po}: {fault}" for fault in faults(catalogue))
        for path, content in rendered(po, catalogue).items():
            if path.exists() and path.read_bytes() == content:
                continue
            if check:
                yield f"{path}: out of date; run `make messages`"
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description="Extract and compile the Russian catalogues.")
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT / name for name in PACKAGES])
    parser.add_argument("--check", action="store_true", help="change nothing, and fail on a fault")
    given = parser.parse_args(arguments)
    for folder in given.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    amiss = [line for root in given.folders for line in update(root.resolve(), check=given.check)]
    for line in amiss:
        print(line)
    return 1 if amiss and given.check else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
