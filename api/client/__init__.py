"""`turnpost play`: a terminal client that knows the server only through its public API."""
