"""What the page may ask for, one module for each of its areas."""
