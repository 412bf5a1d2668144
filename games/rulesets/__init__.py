"""The games that ship with Turnpost. The server reaches them only through their entry points."""
