"""Bytes in, a `Mail` out. Nothing here needs a database, and no input makes it raise."""

from notifications.inbound.reading.mail import MAX_BYTES, Kind, Limit, Mail, Report
from notifications.inbound.reading.reader import read

__all__ = ["MAX_BYTES", "Kind", "Limit", "Mail", "Report", "read"]
