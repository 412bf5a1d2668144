"""Background work: the sweep, and the messages that wake a worker."""
