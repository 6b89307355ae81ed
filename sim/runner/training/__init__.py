"""Getting a learned bot its networks: from the package, from a cache, or by training on the workers."""
