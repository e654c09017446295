"""Worksheets, papers and plans, as pages to print and as Word files."""
