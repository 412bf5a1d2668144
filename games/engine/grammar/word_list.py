"""A ruleset's words kept as data, apart from the shape of its commands."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from games.engine.grammar.verbs import Arg, Verb
from games.engine.language import Phrase


class WordList:
    """A TOML file with a table for each action. Each key has a value for each language.

    `words`, `spoken` and `filler` are lists, as in `Verb`; `label` and `help` are texts. The
    `filler` of the table `all` goes with every action.
    """

    def __init__(self, path: Path) -> None:
        self._tables = tomllib.loads(path.read_text(encoding="utf-8"))
        self.descriptions = {
            name: (_phrase(table["label"]), _phrase(table["help"]))
            for name, table in self._tables.items()
            if "label" in table
        }

    def verb(self, makes: type[Any], *args: Arg, table: str = "", **more: Any) -> Verb:
        """The verb whose words stand under the tag of its struct, or in the table named."""
        words = self._tables[table or makes.__struct_config__.tag]
        fillers = words.get("filler", {}), self._tables.get("all", {}).get("filler", {})
        spoken, filler = _synonyms(words.get("spoken", {})), _synonyms(*fillers)
        return Verb(makes, _synonyms(words["words"]), args, spoken=spoken, filler=filler, **more)


def _synonyms(*lists: Mapping[str, list[str]]) -> Phrase:
    languages = {language for each in lists for language in each}
    return _phrase(
        {
            code: "|".join(word for each in lists for word in each.get(code, ()))
            for code in languages
        }
    )


def _phrase(texts: Mapping[str, str]) -> Phrase:
    others = {code: text for code, text in texts.items() if code not in ("en", "ru")}
    first = texts.get("en") or next(iter(texts.values()), "")
    return Phrase(first, texts.get("ru", first)).also(**others)
