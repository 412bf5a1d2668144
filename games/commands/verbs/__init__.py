"""The exact commands of any table. A new one gets a word in `games.vocabulary`, and a reader."""
