"""Who is told what, and the outbox that it leaves by."""
