from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from notifications.inbound.transports import smtp


class Command(BaseCommand):
    help = "Take incoming mail over SMTP. `serve` runs this for you."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8025)

    def handle(self, *args: str, **options: Any) -> None:
        host, port = options["host"], options["port"]
        try:
            smtp.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
