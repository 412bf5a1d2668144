"""Players, their settings and API tokens, and deleting an account."""
