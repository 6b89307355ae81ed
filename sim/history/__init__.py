"""What a designer's folder holds: configs, and the runs that were made of them. Nothing here loads Numba or pandas."""
