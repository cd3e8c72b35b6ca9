"""Measuring games by playing many of them."""
