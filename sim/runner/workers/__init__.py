"""Playing chunks on many cores or a cluster."""
