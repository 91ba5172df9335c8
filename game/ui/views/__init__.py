"""Functions that draw one part of a screen, such as the grid or the panel."""
