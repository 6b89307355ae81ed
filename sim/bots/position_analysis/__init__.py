"""What a bot can say of a position, for studies and hints."""
