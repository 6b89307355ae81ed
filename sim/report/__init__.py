"""Showing results: CSV and workbooks, the terminal, and the HTML page."""
