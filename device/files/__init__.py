"""File handling on the PC, which every package needs and so lives in the lowest one."""
