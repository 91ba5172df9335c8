"""The commands that work on a real or simulated board."""
