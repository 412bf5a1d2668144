"""The folder for a site's own files, and the lock that shows the site to be running."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Unwritable(OSError):
    pass


class InUse(Exception):
    pass


def prepare(folder: Path) -> None:
    """Makes it, for its owner alone, unless it is there."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        code = 0 if os.access(folder, os.W_OK | os.X_OK) else errno.EACCES
    except FileExistsError:
        code = errno.ENOTDIR
    except OSError as error:
        code = error.errno or errno.EIO
    if code:
        raise Unwritable(f"Cannot write in {folder}: {os.strerror(code)}. Check TURNPOST_DATA_DIR.")


@contextmanager
def held(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Any number may hold it together. One who needs it alone does not wait, but is waited for."""
    prepare(folder)
    with (folder / "running.lock").open("a+") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise InUse from None
        yield
