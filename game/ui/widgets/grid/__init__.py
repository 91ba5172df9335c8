"""Drawing the grid."""
