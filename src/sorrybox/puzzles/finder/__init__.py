"""Finds puzzles in seeded games, proves their answers, and picks the shipped ones."""
