"""What makes no game and is refused, and what is allowed but gets a note."""
