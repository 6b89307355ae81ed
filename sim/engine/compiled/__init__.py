"""What kernels are made of. Nothing here knows the rules."""
