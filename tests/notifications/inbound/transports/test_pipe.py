import io
import os

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from notifications import tokens
from notifications.inbound.parsing import MAX_BYTES
from tests.support.replies import draft, first_turn, latest, played


@pytest.fixture
def pipe(commits, monkeypatch):
    def run(raw, *recipients):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(raw)))
        try:
            call_command("mail", "receive", *recipients)
        except CommandError as error:
            return error.returncode
        return os.EX_OK

    return run


def test_a_reply_under_an_mbox_line_is_played_once(pipe):
    game = first_turn()
    reply = draft(latest("Bob"), "red Cyprus")
    raw = b"From bob@example.org  Mon Jan 11 12:00:00 2027\n" + reply.as_bytes()
    assert [pipe(raw), pipe(raw, "--", reply["To"])] == [os.EX_OK, os.EX_OK]
    assert played(game) == ["red Cyprus"]


def test_what_can_never_be_taken_is_bounced(pipe):
    assert pipe(b"\n") == pipe(b"x" * (MAX_BYTES + 1)) == os.EX_DATAERR
    assert pipe(b"From: a@example.org\n\nhelp", "other@example.org") == os.EX_NOUSER


@pytest.mark.parametrize("fault", [OperationalError, KeyError])
def test_a_fault_of_ours_leaves_the_message_with_the_mail_server(pipe, monkeypatch, caplog, fault):
    def fail(*arguments):
        raise fault("the cause")

    monkeypatch.setattr(tokens, "find", fail)
    assert pipe(b"From: a@example.org\n\nhelp") == os.EX_TEMPFAIL
    assert "the cause" in caplog.text
