"""The board itself: the C behind typed calls, its crashes, and its pace against real time."""
