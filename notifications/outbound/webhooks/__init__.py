"""Webhooks: turns, news and the end of a game, posted to a URL through the outbox."""
