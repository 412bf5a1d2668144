"""`help`, `status` and `rules`, which change nothing and so may be put as questions."""

import re

from django.utils.translation import gettext as _

from games.commands import hints
from games.commands.base import Command, first_word
from games.commands.session import Session, Show
from games.engine import registry
from games.engine.commands import Vocabulary, fold, split
from games.engine.contract import AnyRuleset
from games.engine.language import Phrase, Voice
from games.services.core.table import Table, active_language
from games.services.queries import situation
from games.vocabulary import SHOWING

GAME = Vocabulary({"game": Phrase("game|of|a", "игра|игру|партия|в")})
_WORDS = Vocabulary(SHOWING)
_LONGEST_TITLE = 4  # in words


def read(session: Session, text: str) -> Command | None:
    word, rest = first_word(text.rstrip("? "))
    if _WORDS.read(" ".join(split(text.rstrip("? ")))):
        word, rest = " ".join(split(text.rstrip("? "))), ""
    if (verb := _WORDS.read(word)) is None:
        return None
    ruleset, others = take_ruleset(split(rest)) if verb == "rules" else (None, split(rest))
    if others:
        return None

    def run() -> str:
        session.show.add(Show(verb))
        session.ruleset = ruleset.name if ruleset else session.ruleset
        return ""

    language = active_language()
    title = ruleset.title[language] if ruleset else ""
    return Command(verb, f"{_WORDS.write(verb, Voice(language))} {title}".strip(), run)


def take_ruleset(words: list[str]) -> tuple[AnyRuleset | None, list[str]]:
    """The game that the words begin with, by its title or the first word of that."""
    while words and GAME.read(words[0]):
        words = words[1:]
    for length in range(min(_LONGEST_TITLE, len(words)), 0, -1):
        if ruleset := registry.named(" ".join(words[:length])):
            return ruleset, words[length:]
    for ruleset in registry.latest().values():
        short_titles = (fold(each).split()[0] for each in ruleset.title.texts)
        # "Новая игра в Крысу" has it in the accusative.
        if words and re.sub("у$", "а", fold(words[0])) in short_titles:
            return ruleset, words[1:]
    return None, words


def rules_asked_for(table: Table | None, name: str) -> AnyRuleset | None:
    """The game's own ruleset, in its own version, unless another was named."""
    named = registry.named(name)
    return table.ruleset if table and (not named or named.name == table.game.ruleset) else named


def as_text(session: Session, table: Table) -> list[str]:
    """What was asked to be shown, for a door that has no layout of its own for it."""
    texts, seat = list(session.answers), table.seat_of(session.player)
    if not session.show:
        return texts
    now = situation.of(table, seat) if seat and table.game.seq else None
    if Show.STATUS in session.show:
        board = table.ruleset.board.text(table.view(seat), table.voice(seat)) if now else ""
        awaited = ", ".join(each.name for each in table.seats if table.awaits(each))
        waiting = _("Waiting for: %(names)s.") % {"names": awaited} if awaited else ""
        lines = (now.prompt if now else table.game.get_status_display(), waiting, board)
        texts.append("\n".join(filter(None, map(str, lines))))
    if Show.HELP in session.show:
        moves = [action.example for action in now.actions] if now else []
        others = [f"{each.example}: {each.help}" for each in hints.offered(table, session.player)]
        texts.append("\n".join([_("Write a move in your own words, or:"), *moves, *others]))
    if Show.RULES in session.show and (ruleset := rules_asked_for(table, session.ruleset)):
        texts.append(ruleset.rulebook(active_language()))
    return texts
