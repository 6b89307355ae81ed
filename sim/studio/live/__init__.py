"""Games that people play in the browser."""
