"""The rulebook as code, a chapter to a module. Numbers in docstrings are those of rules.en.md."""
