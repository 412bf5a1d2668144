"""The table as a PNG, drawn at twice the width of a phone."""
