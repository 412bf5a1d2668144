"""The rulebook as code, with the values that it works on."""
