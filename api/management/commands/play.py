import sys

from django.core.management.base import BaseCommand

from api.client.main import main


class Command(BaseCommand):
    help = "Play in the terminal, on any Turnpost server."

    def print_help(self, prog_name: str, subcommand: str) -> None:
        main(["--help"])

    def run_from_argv(self, argv: list[str]) -> None:
        sys.exit(main(argv[2:]))
