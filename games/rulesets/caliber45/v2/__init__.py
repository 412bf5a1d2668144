"""Version 2: version 1's game, with the option of sealed orders laid over it.

Here are its own types and its referee. `ruleset.py` puts it together.
"""
