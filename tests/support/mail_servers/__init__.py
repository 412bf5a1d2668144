"""The servers of a mail provider, which tests start on loopback."""
