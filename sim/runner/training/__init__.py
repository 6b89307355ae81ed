"""Getting a learned bot its brains: from the package, from a cache, or by training on the workers."""
