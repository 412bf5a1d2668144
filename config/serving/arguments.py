"""The arguments of `serve`. The settings depend on two of them, so they are read before Django."""

import os
from argparse import ArgumentError, ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from contextlib import suppress

PARTS = ("web", "worker", "beat", "smtp")


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=port, default=8000, help="for the web (default 8000)")
    parser.add_argument("--smtp-port", type=port, default=8025, help="for mail (default 8025)")
    parser.add_argument("--host", default="127.0.0.1", help="to listen on (default 127.0.0.1)")
    parser.add_argument(
        "--only", choices=PARTS, action="append", help="run this part alone; may be repeated"
    )


def port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def pass_to_settings(arguments: Sequence[str]) -> None:
    parser = ArgumentParser(add_help=False, exit_on_error=False)
    declare(parser)
    with suppress(ArgumentError):  # the command itself reports it
        given, _ = parser.parse_known_args(arguments)
        os.environ["TURNPOST_SERVE_HOST"] = given.host or "0.0.0.0"
        os.environ["TURNPOST_SERVE_PORT"] = str(given.port)
