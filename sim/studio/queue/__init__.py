"""Studies that wait their turn and run in processes of their own."""
