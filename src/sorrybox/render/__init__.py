"""Text and SVG, drawn from plain data."""
