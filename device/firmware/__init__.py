"""Reading firmware files, for the flasher and the simulated board."""
