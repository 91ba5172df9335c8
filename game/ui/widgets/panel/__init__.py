"""The panel beside a board that is being edited."""
