"""The first menu, with Load Game and the daily puzzle."""
