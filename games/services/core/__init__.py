"""Lock, load, append and project: what every change to a game passes through."""
