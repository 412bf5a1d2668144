"""A letter's blocks, set as text and as HTML."""
