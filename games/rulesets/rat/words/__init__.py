"""The game told in the reader's language."""
