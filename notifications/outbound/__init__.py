"""Outgoing letters and webhooks, and the outbox that sends them."""
