"""A backup file: gzipped lines of JSON.

The first line is a Header. Then each table has a TableHeader line and a list for each of its
rows. The last line is an End. Gzip's checksum shows any damage.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

import msgspec

VERSION = 1
LONGEST_HEADER = 1024 * 1024


class BackupError(Exception):
    pass


class Header(msgspec.Struct, tag="turnpost-backup", frozen=True):
    version: int
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]


class TableHeader(msgspec.Struct, tag="table", frozen=True):
    model: str
    fields: list[str]


class End(msgspec.Struct, tag="end", frozen=True):
    rows: int


Row = list[Any]


def write(file: IO[bytes], header: Header, body: Iterable[TableHeader | Row]) -> int:
    """Gives the number of rows written."""
    rows = 0
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        packed.write(_line(header))
        for item in body:
            rows += isinstance(item, list)
            packed.write(_line(item))
        packed.write(_line(End(rows)))
    return rows


def _line(item: object) -> bytes:
    return msgspec.json.encode(item) + b"\n"


def read_header(file: IO[bytes]) -> Header:
    file.seek(0)
    try:
        with gzip.open(file) as packed:
            header = msgspec.json.decode(packed.readline(LONGEST_HEADER), type=Header)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise BackupError("This is not a Turnpost backup, or its start is damaged.") from None
    if header.version > VERSION:
        raise BackupError("This backup was made by a newer Turnpost. Upgrade, and try again.")
    return header


def read_body(file: IO[bytes]) -> Iterator[TableHeader | Row]:
    file.seek(0)
    decoder = msgspec.json.Decoder(TableHeader | Row | End)
    rows, item = 0, None
    try:
        with gzip.open(file) as packed:
            packed.readline(LONGEST_HEADER)
            for item in map(decoder.decode, packed):
                rows += isinstance(item, list)
                if not isinstance(item, End):
                    yield item
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
        raise BackupError(f"The backup is damaged: {error}.") from None
    if item != End(rows):
        raise BackupError("The backup is damaged: some of its rows are missing.")
