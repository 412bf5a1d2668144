"""What a stored message does, and the one answer that it gets."""
