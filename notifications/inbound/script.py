"""Cuts typed text into statements: the commands, each whole again, and the lines that are none.

Nothing is carried out here. What could be read in two ways is refused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import commands
from games.commands import Command
from games.engine.commands import MAX_COMMAND_LENGTH, tidy
from games.errors import Declined, Refused
from games.services.table import Table
from notifications.inbound import manners

MOST_COMMANDS = 20
MOST_LINES = 300
# Mail clients wrap at 70 columns or so: a shorter line was ended by its writer.
WRAPPED_FROM = 55

_BULLET = re.compile(r"^[-–—•*] ")
_ASIDE = re.compile(r"\w+,")  # "Say, who is winning?"
_FIELD = re.compile(r"\w+(?: \w+)?: ")

Read = Callable[[str], Command | None]


@dataclass
class Statement:
    text: str
    is_command: bool = False
    command: Command | None = None  # None too for one that cannot be read as things stand
    is_talk: bool = False

    @property
    def move(self) -> object:
        return self.command.move if self.command else None

    @property
    def answers(self) -> bool:
        return bool(self.command and self.command.answers)

    @property
    def verb(self) -> str:
        return self.command.verb if self.command else ""


def statements(text: str, read: Read, table: Table | None) -> list[Statement]:
    """Raises `Refused` for a text that is unclear as a whole."""
    lines = [tidy(line) for line in text.splitlines()]
    if sum(map(bool, lines)) > MOST_LINES:
        message = _("A reply can have %(limit)d lines at most.") % {"limit": MOST_LINES}
        raise Refused("too_long", message)
    script = _Script(read, table)
    for before, line in zip(["", *lines], lines, strict=False):
        if line:
            script.add(line, before)
    return script.finish()


class _Script:
    def __init__(self, read: Read, table: Table | None) -> None:
        self.read, self.table = read, table
        self.found: list[Statement] = []
        self.is_signed_off = False

    def add(self, line: str, before: str) -> None:
        """`before` is the line above, which is empty at the head of a paragraph."""
        new, last = self._statement(line), self.found[-1] if before else None
        if last and last.is_talk:
            _require_no_command_in_talk(new)
            last.text += f" {line}"
        elif last and self._continues(last, new, line):
            self.found[-1] = self._statement(f"{last.text} {line}", joined=True)
        elif self.is_signed_off and _belongs_in_a_signature(new):
            self.found.append(Statement(line))
        elif not new.is_command and "@" in line and (game := self._new_game()):
            game.text += f" {line}"
        else:
            if last and not last.is_command:
                _require_a_line_of_its_own(new, before)
            self.is_signed_off |= manners.is_sign_off(line) and bool(self._commands())
            self.found.append(new)

    def finish(self) -> list[Statement]:
        self._require_one_answer()
        kept: list[Statement] = []
        for statement in self.found:
            if statement.move is None or all(statement.move != each.move for each in kept):
                kept.append(statement)
        if sum(statement.is_command for statement in kept) > MOST_COMMANDS:
            message = _("A reply can hold %(limit)d commands at most.") % {"limit": MOST_COMMANDS}
            raise Refused("too_many_commands", message)
        return kept

    def _statement(self, line: str, *, joined: bool = False) -> Statement:
        text = manners.without_greeting(_BULLET.sub("", line))
        is_talk = commands.is_talk(text)
        if is_talk and _ASIDE.match(text):
            return Statement(line)
        text = text if is_talk else manners.without_thanks(text)
        try:
            command = self.read(text)
        except Declined:
            return Statement(text, is_command=True, is_talk=is_talk)
        if command is None:
            return Statement(line, is_command=joined)
        return Statement(text, is_command=True, command=command, is_talk=is_talk)

    def _continues(self, last: Statement, new: Statement, line: str) -> bool:
        if not (self.table and last.is_command) or len(last.text) > MAX_COMMAND_LENGTH:
            return False
        if new.is_talk or (new.command and new.move is None):
            return False
        return commands.continues(self.table, last.text, manners.without_thanks(line))

    def _commands(self) -> list[Statement]:
        return [statement for statement in self.found if statement.is_command]

    def _new_game(self) -> Statement | None:
        """The `new` whose list of friends is still open."""
        latest = self._commands()[-1:]
        return next((s for s in latest if s.verb == "new" and not self.is_signed_off), None)

    def _require_one_answer(self) -> None:
        typed = [statement.command for statement in self.found]
        answers = {each.understood: each.move for each in typed if each and each.answers}
        if not answers:
            return
        for statement in self.found:
            rival = self._statement(manners.second_thought(statement.text)).command
            if rival and rival.answers:
                answers[rival.understood] = rival.move
        if len(answers) > 1:
            first, second, *_others = answers
            message = _("That is two moves for one turn: “%(first)s” and “%(second)s”. Send one.")
            raise Refused("two_moves", message % {"first": first, "second": second})


def _belongs_in_a_signature(statement: Statement) -> bool:
    """Such as "Team Lead", or "Time zone: CET"."""
    is_field = statement.move is None and not statement.is_talk and _FIELD.match(statement.text)
    return bool(is_field) or statement.verb == "team"


def _require_no_command_in_talk(later: Statement) -> None:
    if later.is_command:
        message = _(
            "It is unclear whether “%(line)s” is a command or part of your message. Put an empty "
            "line before it if it is a command, or else word it differently."
        )
        raise Refused("command_in_talk", message % {"line": later.text[:100]})


def _require_a_line_of_its_own(statement: Statement, before: str) -> None:
    """A wrapped sentence can end in a line that reads as a command: "I shall not / pass"."""
    if statement.command and len(before) >= WRAPPED_FROM and before[-1] not in ".!?:)…":
        message = _(
            "It is unclear whether “%(line)s” is a command or the end of the sentence above it. "
            "Put an empty line before it if it is a command."
        )
        raise Refused("command_in_sentence", message % {"line": statement.text[:100]})
