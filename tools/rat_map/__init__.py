"""Generates the Rat's map. games/rulesets/rat/data/README.md says how to run it."""
