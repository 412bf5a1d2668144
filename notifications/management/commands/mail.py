"""`turnpost mail`: the operator's tools for mail."""

import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from notifications.inbound.parsing import MAX_BYTES, read
from notifications.inbound.transports import check, pipe


class Command(BaseCommand):
    help = "Inspect or receive a message, or check the mail settings."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        inspect = actions.add_parser(
            "inspect", help="Show how the server reads .eml files. Changes nothing."
        )
        inspect.add_argument("files", nargs="+", metavar="FILE")
        receive = actions.add_parser(
            "receive", help="Take one message on standard input, from a mail server's pipe."
        )
        receive.add_argument("recipients", nargs="*", metavar="RECIPIENT", help="of the envelope")
        trial = actions.add_parser(
            "check", help="Send a letter, wait for its reply, and say which setting is wrong."
        )
        trial.add_argument("address", metavar="ADDRESS", help="a mailbox that you can reply from")
        trial.add_argument("--wait", type=int, default=300, metavar="SECONDS")

    def handle(self, *args: str, **options: Any) -> None:
        match options["action"]:
            case "inspect":
                self.inspect(options["files"])
            case "receive":
                pipe.take(sys.stdin.buffer, options["recipients"])
            case "check":
                check.run(options["address"], options["wait"], self.say)

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def inspect(self, files: list[str]) -> None:
        """Print a JSON line for each file. One that cannot be opened does not stop the rest."""
        speaks_utf8 = (getattr(self.stdout, "encoding", None) or "").lower() == "utf-8"
        faults = []
        for file in files:
            try:
                with Path(file).open("rb") as stream:
                    mail = read(stream.read(MAX_BYTES + 1))
            except OSError as error:
                faults.append(f"Cannot read {file}: {error.strerror}.")
                continue
            if mail.limit:
                self.stderr.write(f"{file} would be refused: it is over the {mail.limit} limit.")
            if mail.fault:
                self.stderr.write(
                    f"{file} would be refused: its text is unreadable ({mail.fault})."
                )
            line = {"file": file, "kind": mail.kind, "text": mail.text}
            self.stdout.write(json.dumps(line, ensure_ascii=not speaks_utf8))
        if faults:
            raise CommandError("\n".join(faults))
