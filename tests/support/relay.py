"""An SMTP server that catches a site's letters, and misbehaves when told to."""

import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.waiting import PATIENCE, free_port, wait_for


class Relay:
    """`letters` holds what arrived, each with `recipients`, `return_path` and `arrived`.

    `mode` is "accept", "refuse" (with `refusal`), "hang" (until the mode changes), "drop" (the
    connection, before the letter is taken) or "drop_after" (taken, but never acknowledged).
    """

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.letters = []
        self.mode = "accept"
        self.refusal = "451 4.3.0 Try again later"
        self.attempts = 0
        self._taken = set()
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="relay.test", ready_timeout=PATIENCE
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self.mode = "accept"
        self._controller.stop()

    def find(self, to=None, kind=None, where=lambda letter: True):
        return [
            letter
            for letter in list(self.letters)
            if (to is None or to in letter.recipients)
            and kind in (None, letter["X-Turnpost-Kind"])
            and where(letter)
        ]

    def take(self, to=None, kind=None, where=lambda letter: True, timeout=PATIENCE):
        """Waits for the oldest such letter that was not taken before."""
        letter, *_ = wait_for(
            lambda: [each for each in self.find(to, kind, where) if id(each) not in self._taken],
            f"a letter (to {to}, of kind {kind})",
            timeout,
        )
        self._taken.add(id(letter))
        return letter

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.attempts += 1
        while self.mode == "hang":
            await asyncio.sleep(0.05)
        if self.mode == "refuse":
            return self.refusal
        if self.mode == "drop":
            server.transport.abort()
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        letter.recipients = list(envelope.rcpt_tos)
        letter.return_path = envelope.mail_from
        letter.arrived = asyncio.get_running_loop().time()  # as time.monotonic() counts
        self.letters.append(letter)
        if self.mode == "drop_after":
            server.transport.abort()
        return "250 OK"


def text_of(letter):
    return letter.get_body(("plain",)).get_content().replace("\r\n", "\n")
