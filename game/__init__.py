"""The game and its command line. Every module and package in here is private."""
