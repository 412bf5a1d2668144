"""Each module has a `measure(rounds)` that yields rows of the report."""
