"""The web server, and whom it lets in."""
