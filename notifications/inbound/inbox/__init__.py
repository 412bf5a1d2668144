"""Mail is tied to its sender and its letter, stored, and queued for a worker."""
