"""The run folder and the games that it keeps."""
