"""What is said alike in the answers of all studies."""
