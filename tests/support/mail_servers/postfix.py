"""A Postfix of the test's own. It listens on loopback, asks no DNS, and relays only there."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.waiting import PATIENCE, free_port, listens, wait_for

MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = turnpost.test
mydestination =
mynetworks = 127.0.0.1/32
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
smtp_bind_address = 127.0.0.1
smtp_dns_support_level = disabled
smtpd_peername_lookup = no
relayhost = [127.0.0.1]:{onward_port}
alias_maps =
alias_database =
"""
MASTER = """
127.0.0.1:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
relay unix - - n - - smtp
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""
# `postfix check` would make these too, but takes seconds.
QUEUES = (
    "incoming",
    "active",
    "deferred",
    "defer",
    "bounce",
    "trace",
    "flush",
    "private",
    "public",
)


class Postfix:
    """Mail for other domains goes to `onward_port`. Only root can start it."""

    def __init__(self, onward_port):
        # Not pytest's folder, which Postfix's own user cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="postfix-"))
        self.folder.chmod(0o755)
        self.port, self.onward_port = free_port(), onward_port
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.process.terminate()
            self.process.wait(PATIENCE)
            print((self.folder / "log").read_text())  # noqa: T201 (shown if the test fails)
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self, main, master=""):
        """With these lines added to main.cf and master.cf."""
        config, queue = self.folder / "etc", self.folder / "queue"
        for folder in (config, queue, queue / "pid"):
            folder.mkdir(mode=0o755)
        for folder in (self.folder / "data", *(queue / name for name in QUEUES)):
            folder.mkdir(mode=0o700)
            shutil.chown(folder, "postfix")
        (config / "main.cf").write_text(MAIN.format(**vars(self)) + main)
        (config / "master.cf").write_text(MASTER.format(**vars(self)) + master)
        (self.folder / "log").touch()
        # The master signals its whole process group when it ends.
        self.process = subprocess.Popen(
            ["/usr/lib/postfix/sbin/master", "-c", config, "-d"], start_new_session=True
        )
        wait_for(lambda: listens(self.port) or self.process.poll() is not None, "Postfix")
        assert self.process.poll() is None
