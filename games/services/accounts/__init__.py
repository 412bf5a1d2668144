"""Players, their settings, their API tokens and the end of an account."""
