"""Reads environment variables into settings, and names the one that is wrong."""
