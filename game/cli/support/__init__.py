"""Options, messages and files that several commands share."""
