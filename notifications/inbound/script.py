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
from notifications.inbound import doubts, manners
from notifications.inbound.commands import SHOWING
from notifications.inbound.signatures import Names

MOST_COMMANDS = 20
MOST_LINES = 300

# Easy to undo, and often sent with a question: "Why do I get these letters?"
_HARMLESS = SHOWING | {"language", "stop", "new"}

_BULLET = re.compile(r"^(?:[-–—•*]|\d\d?[.)]) ")
_ASIDE = re.compile(r"\w+,")  # "Say, who is winning?"
_FIELD = re.compile(r"\w+(?: \w+)?: ")

Read = Callable[[str], Command | None]


@dataclass
class Statement:
    text: str
    is_command: bool = False
    command: Command | None = None  # None too for one that cannot be read as things stand
    is_talk: bool = False
    note: str = ""  # why a line that reads as a command is ignored

    @property
    def move(self) -> object:
        return self.command.move if self.command else None

    @property
    def answers(self) -> bool:
        return bool(self.command and self.command.answers)

    @property
    def verb(self) -> str:
        return self.command.verb if self.command else ""

    @property
    def is_weighty(self) -> bool:
        return bool(self.command) and not self.is_talk and self.verb not in _HARMLESS


def statements(text: str, read: Read, table: Table | None, names: Names) -> list[Statement]:
    """Raises `Refused` for a text that is unclear as a whole."""
    lines = [tidy(line) for line in text.splitlines()]
    if sum(map(bool, lines)) > MOST_LINES:
        message = _("A reply can have %(limit)d lines at most.") % {"limit": MOST_LINES}
        raise Refused("too_long", message)
    script = _Script(read, table, names)
    for before, line in zip(["", *lines], lines, strict=False):
        if line:
            script.add(line, before)
    return script.finish()


class _Script:
    def __init__(self, read: Read, table: Table | None, names: Names) -> None:
        self.read, self.table, self.names = read, table, names
        self.found: list[Statement] = []
        self.is_signed_off = self.is_signed = False
        self.rivals: list[Command | None] = []
        self.doubt: Refused | None = None

    def add(self, line: str, before: str) -> None:
        """`before` is the line above, which is empty at the head of a paragraph."""
        new = self._statement(line)
        is_name = self._is_name(new, line, before)
        if is_name:
            note = _("Taken for a name. If it is a command, write it in lower case.")
            new = Statement(line, note=note if new.is_command else "")
        last = self.found[-1] if before else None
        if last and last.is_talk:
            _require_no_command_in_talk(new)
            last.text += f" {line}"
        elif is_name and not self._is_open():
            self.is_signed |= not all(manners.is_greeting(each.text) for each in self.found)
            self.found.append(new)
        elif last and self._continues(last, new, line):
            self.found[-1] = self._statement(f"{last.text} {line}", joined=True)
        elif not before and (whole := self._across_paragraphs(new, line)):
            self.found[-1] = whole
        elif new.is_command and self._is_in_signature(new):
            self.rivals += [new.command] if new.answers else []
            note = _("Taken for a part of your signature. Write commands above your name.")
            self.found.append(Statement(line, note=note))
        elif not new.is_command and "@" in line and (game := self._new_game(last)):
            game.text += f" {line}"
        else:
            if last and not last.is_command:
                _require_a_line_of_its_own(new, before)
            self.doubt = self.doubt or self._doubt(new, before)
            self.is_signed_off |= manners.is_sign_off(line) and bool(self._commands())
            self.found.append(new)

    def finish(self) -> list[Statement]:
        self._require_one_answer()
        if self.doubt:
            raise self.doubt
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

    def _is_name(self, new: Statement, line: str, before: str) -> bool:
        if self.names.is_signed(line, before, is_command=new.is_command):
            return True
        return self.names.may_be_one(new.text, line, [each.text for each in self.found])

    def _is_open(self) -> bool:
        """Whether the last command plainly waits for more, though that be its writer's name."""
        last = self.found[-1] if self.found else Statement("")
        return last.is_command and (last.command is None or last.text.endswith(","))

    def _is_in_signature(self, new: Statement) -> bool:
        """Such as "Red Cross" under a name, or "Team Lead" and "Time zone: CET" under thanks."""
        if self.is_signed and new.text[0].isupper():
            return True
        is_field = new.move is None and not new.is_talk and _FIELD.match(new.text)
        return self.is_signed_off and (bool(is_field) or new.verb == "team")

    def _doubt(self, new: Statement, before: str) -> Refused | None:
        """The refusal, if this line and an earlier one are a command and a doubt about it."""
        if not self.found:
            return None
        last = self.found[-1]
        if new.is_weighty and not last.is_command:
            is_doubted = doubts.leads_in(last.text, touches=bool(before))
            return _doubted(new, last) if is_doubted else None
        weighty = [each for each in self.found if each.is_weighty]
        if new.is_command or not weighty:
            return None
        if before and last.is_weighty and doubts.qualifies(new.text):
            return _doubted(last, new)
        is_wrapped = not last.is_command and doubts.runs_on(before)
        is_taken_back = doubts.takes_back(new.text) and not is_wrapped
        return _doubted(weighty[-1], new) if is_taken_back else None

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
        is_closed = self.is_signed_off or self.is_signed
        if is_closed or not (typed := self._commands()) or typed[-1].verb != "new":
            return None
        is_listed = above is None or above is typed[-1] or above.text.endswith(":")
        return typed[-1] if is_listed else None

    def _require_one_answer(self) -> None:
        _require_one([each.command for each in self.found if each.verb == "queue"])
        answers = [each.command for each in self.found if each.answers]
        if not answers:
            return
        ignored = (statement.text for statement in self.found if not statement.is_command)
        later = [self._statement(text) for line in ignored for text in manners.afterthoughts(line)]
        _require_one([*answers, *self.rivals, *(each.command for each in later if each.answers)])


def _require_one(typed: list[Command | None]) -> None:
    different = list(dict.fromkeys(command.understood for command in typed if command))
    if len(different) > 1:
        message = _("That is two moves for one turn: “%(first)s” and “%(second)s”. Send one.")
        raise Refused("two_moves", message % {"first": different[0], "second": different[1]})


def _doubted(command: Statement, remark: Statement) -> Refused:
    message = _(
        "You also wrote “%(remark)s”, so it is unclear whether you mean “%(line)s”. "
        "If you do, send it alone."
    )
    words = {"line": command.text[:100], "remark": remark.text[:100]}
    return Refused("command_in_doubt", message % words)


def _require_no_command_in_talk(later: Statement) -> None:
    if later.is_command:
        message = _(
            "It is unclear whether “%(line)s” is a command or part of your message. Put an empty "
            "line before it if it is a command, or else word it differently."
        )
        raise Refused("command_in_talk", message % {"line": later.text[:100]})


def _require_a_line_of_its_own(statement: Statement, before: str) -> None:
    if statement.command and statement.verb not in SHOWING and doubts.runs_on(before):
        message = _(
            "It is unclear whether “%(line)s” is a command or the end of the sentence above it. "
            "Put an empty line before it if it is a command."
        )
        raise Refused("command_in_sentence", message % {"line": statement.text[:100]})
