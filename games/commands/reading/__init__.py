"""From a typed text to statements, each sure, in doubt, or no command."""
