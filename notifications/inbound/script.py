"""Cuts typed text into statements: the commands, each whole again, and the lines that are none.

Nothing is carried out here. What could be read in two ways is refused.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import commands
from games.commands import Command
from games.engine.commands import MAX_COMMAND_LENGTH, fold, tidy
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
        new = Statement(line) if _is_a_name(line, before) else self._statement(line)
        last = self.found[-1] if before else None
        if last and last.is_talk:
            _require_no_command_in_talk(new)
            last.text += f" {line}"
        elif last and self._continues(last, new, line):
            self.found[-1] = self._statement(f"{last.text} {line}", joined=True)
        elif not before and (whole := self._across_paragraphs(new, line)):
            self.found[-1] = whole
        elif self.is_signed_off and _belongs_in_a_signature(new):
            self.found.append(Statement(line))
        elif not new.is_command and "@" in line and (game := self._new_game(last)):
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

    def _across_paragraphs(self, new: Statement, line: str) -> Statement | None:
        """Some clients make a paragraph of each line. Here a doubtful one is not joined."""
        last = self.found[-1] if self.found else None
        if not (last and self.table and self._continues(last, new, line)) or last.is_talk:
            return None
        if any(fold(line) == fold(seat.name) for seat in self.table.seats):
            return None  # a signature, though it be Jordan's
        whole = self._statement(f"{last.text} {line}", joined=True)
        return whole if whole.command or last.text.endswith(",") else None

    def _commands(self) -> list[Statement]:
        return [statement for statement in self.found if statement.is_command]

    def _new_game(self, above: Statement | None) -> Statement | None:
        """The `new` whose list of friends is still open. An address under a name is a signature."""
        if not (typed := self._commands()) or typed[-1].verb != "new" or self.is_signed_off:
            return None
        is_listed = above is None or above is typed[-1] or above.text.endswith(":")
        return typed[-1] if is_listed else None

    def _require_one_answer(self) -> None:
        _require_one([each.command for each in self.found if each.verb == "queue"])
        answers = [each.command for each in self.found if each.answers]
        if not answers:
            return
        ignored = (statement.text for statement in self.found if not statement.is_command)
        rivals = [self._statement(text) for line in ignored for text in manners.afterthoughts(line)]
        _require_one([*answers, *(each.command for each in rivals if each.answers)])


def _require_one(typed: list[Command | None]) -> None:
    different = list(dict.fromkeys(command.understood for command in typed if command))
    if len(different) > 1:
        message = _("That is two moves for one turn: “%(first)s” and “%(second)s”. Send one.")
        raise Refused("two_moves", message % {"first": different[0], "second": different[1]})


def _is_a_name(line: str, before: str) -> bool:
    """As in "Hi Rob," or under "Thanks,", though the word be a move."""
    is_greeted = line.endswith(",") and (name := manners.without_greeting(line)) != line
    word = name[:-1] if is_greeted else line
    is_signed = before.endswith(",") and manners.is_sign_off(before)
    return word.isalpha() and word.istitle() and (is_greeted or is_signed)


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
