"""Making classic and Killer puzzles that are as hard as their level."""
