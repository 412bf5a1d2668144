import base64
import json
import logging
import random

import pytest

from config.logs import JsonFormatter, TextFormatter, redact


def record(message, error=None, **extra):
    exc_info = (type(error), error, None) if error else None
    return logging.makeLogRecord(
        {"msg": message, "levelname": "ERROR", "exc_info": exc_info, **extra}
    )


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("to play+abc123@example.org", "to play+[hidden]@example.org"),
        ("Authorization: bearer abc.def", "Authorization: bearer [hidden]"),
        ("GET /in/?next=/&code=123456 failed", "GET /in/?next=/&code=[hidden] failed"),
        ("redis://:hunter2@cache:6379/0", "redis://:[hidden]@cache:6379/0"),
        ("smtp://ann:p@ss@relay:25", "smtp://ann:[hidden]@relay:25"),
        ("at /stop/mzxwkyttnzswizlbmrzxiylunzsa/", "at /stop/[hidden]/"),
    ],
)
def test_a_secret_is_struck_out(line, logged):
    assert redact(line) == logged


def test_random_tokens_of_every_usual_alphabet_are_struck_out():
    source = random.Random(8)
    for _ in range(500):
        raw = source.randbytes(24)
        for token in (
            raw.hex().encode(),
            base64.b32encode(raw).lower(),
            base64.urlsafe_b64encode(raw),
        ):
            assert redact(f"saw {token.decode().rstrip('=')} here") == "saw [hidden] here"


def test_what_an_operator_needs_is_kept():
    line = (
        "SMTPRecipientsRefused in close_if_unusable_or_obsolete, TURNPOST_METRICS_TOKEN, "
        "game 1042, task 0b9f3c1e-7a52-4c1b-9d0e-3f6a8b2c4d5e, http://127.0.0.1:8000/games/"
    )

    assert redact(line) == line


@pytest.mark.parametrize("formatter", [TextFormatter, JsonFormatter])
def test_a_traceback_is_redacted_too(formatter):
    error = ValueError("play+abc123@example.org refused hunter2")

    line = formatter(secrets=["hunter2", ""]).format(record("Failed", error, to="hunter2"))

    assert "ValueError: play+[hidden]@example.org refused [hidden]" in line
    assert "hunter2" not in line


def test_a_json_record_is_one_line_with_its_plain_extras():
    line = JsonFormatter().format(record("one\ntwo", game=7, request=object()))

    fields = json.loads(line)
    assert "\n" not in line
    assert (fields["message"], fields["level"], fields["game"]) == ("one\ntwo", "ERROR", 7)
    assert "request" not in fields


def test_text_cannot_pass_for_another_record_or_steer_the_terminal():
    line = TextFormatter().format(record("Ann\n2027-01-01 ERROR forged\x1b[2J\r"))

    assert line.endswith("Ann\n    2027-01-01 ERROR forged?[2J?")
