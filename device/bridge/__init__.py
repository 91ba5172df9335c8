"""The back end for a real board; docs/protocol.md describes the link. Private."""
