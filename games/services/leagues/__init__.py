"""Leagues: rounds of games among the same people. `draw` and `standings` are pure."""
