"""What a reader may see of a game. Nothing here changes one."""
