"""`turnpost mail`: the operator's tools for incoming mail."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from notifications.inbound.reading import MAX_BYTES, read


class Command(BaseCommand):
    help = "Work with incoming mail."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        inspect = actions.add_parser(
            "inspect", help="Show how the server reads .eml files. Changes nothing."
        )
        inspect.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: str, **options: Any) -> None:
        self.inspect(options["files"])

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
            line = {"file": file, "kind": mail.kind, "text": mail.text}
            self.stdout.write(json.dumps(line, ensure_ascii=not speaks_utf8))
        if faults:
            raise CommandError("\n".join(faults))
