"""Everything that is kept in the EEPROM; docs/save-format.md has the bytes. Private."""
