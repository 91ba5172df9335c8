"""A folder that plays on a double click, with a Python of its own inside."""
