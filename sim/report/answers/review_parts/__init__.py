"""The words of `lbf review`."""
