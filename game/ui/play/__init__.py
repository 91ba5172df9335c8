"""Playing a game. `actions` works on `editing`, and `screen` turns input into both."""
