"""The outbox, and the way from it to the mail relay."""
