"""What the player sees and does. Private."""
