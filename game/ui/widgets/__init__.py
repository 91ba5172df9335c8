"""What several parts of the game share."""
