"""The least that a mailed move can cost: take the mail, store a row, send two ready-made letters.

Run as `python -m tests.bench.floor FOLDER PORT RELAY_PORT`, with receipt.eml and turn.eml there.
"""

import asyncio
import smtplib
import sqlite3
import sys
from pathlib import Path

from aiosmtpd.smtp import SMTP


class Floor:
    def __init__(self, folder, relay_port):
        self.letters = [(folder / f"{kind}.eml").read_bytes() for kind in ("receipt", "turn")]
        self.relay = smtplib.SMTP("127.0.0.1", relay_port, "floor.test")
        self.database = sqlite3.connect(folder / "floor.sqlite3", isolation_level=None)
        self.database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE mail (raw BLOB)")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.database.execute("INSERT INTO mail VALUES (?)", [envelope.content])
        for letter in self.letters:
            self.relay.sendmail("play@floor.test", [envelope.mail_from], letter)
        return "250 OK"


async def main(folder, port, relay_port):
    floor = Floor(Path(folder), int(relay_port))
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(floor, hostname="floor.test"), "127.0.0.1", int(port)
    )
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
