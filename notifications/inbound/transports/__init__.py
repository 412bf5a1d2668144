"""SMTP, IMAP, the pipe and providers' webhooks. Each calls `receiving.receive`."""
