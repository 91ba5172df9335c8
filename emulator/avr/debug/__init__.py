"""Tools for debugging firmware: source lines, crash reports, profiles and a gdb server."""
