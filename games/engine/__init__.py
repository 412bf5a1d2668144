"""The pure game engine: no Django, no clock, no database and no global random source."""
