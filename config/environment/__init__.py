"""Reads environment variables into settings, and names the one that is wrong."""

from config.environment.mail import ImapAccount, anymail, anymail_secrets, email, imap, oauth
from config.environment.site import base_url, hosts, is_loopback, mail_address, reachable
from config.environment.stores import data_dir, database, redis_url
from config.environment.values import choice, count, switch, text

__all__ = [
    "ImapAccount",
    "anymail",
    "anymail_secrets",
    "base_url",
    "choice",
    "count",
    "data_dir",
    "database",
    "email",
    "hosts",
    "imap",
    "is_loopback",
    "mail_address",
    "oauth",
    "reachable",
    "redis_url",
    "switch",
    "text",
]
