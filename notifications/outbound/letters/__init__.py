"""Who gets which letter, and how it is written."""
