"""Showing a proof on the grid."""
