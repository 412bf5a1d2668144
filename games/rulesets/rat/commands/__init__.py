"""Rat's commands, declared once for reading, writing and forms."""
