"""A module for each family of formats. `scan` decides which one reads what."""
