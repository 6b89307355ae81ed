"""Config files as the browser edits them. The text is the one truth; the forms are a view of it."""
