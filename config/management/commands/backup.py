import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError

from config import data_folder
from config.backup.archive import BackupError, read_header
from config.backup.saving import save


class Command(BaseCommand):
    help = "Save the whole site, with its secret key, to one file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to write, or - for standard output")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            if file == "-":
                if sys.stdout.isatty():
                    raise BackupError("A terminal would garble the backup. Send it to a file.")
                save(sys.stdout.buffer)
            else:
                rows = save_as(Path(file))
                self.stdout.write(f"Saved {rows} rows to {file}. Keep it secret.")
        except (BackupError, data_folder.Unwritable) as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def save_as(path: Path) -> int:
    """An earlier backup is replaced only by a whole one, and no other file ever is."""
    if path.exists() and not (path.is_file() and is_blank_or_backup(path)):
        raise BackupError(f"{path} exists and is no backup. Give another name.")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            rows = save(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


def is_blank_or_backup(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            read_header(file)
    except BackupError:
        return path.stat().st_size == 0
    return True
