"""Positions as values: written as a code, read from one, or arranged by hand."""
