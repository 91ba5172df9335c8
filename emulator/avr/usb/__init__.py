"""The PC at the other end of the simulated board's USB cable."""
