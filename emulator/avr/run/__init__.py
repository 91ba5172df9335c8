"""What `lafortuna run` adds around the board: its window, terminal, sound and files."""
