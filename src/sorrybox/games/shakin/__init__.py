"""Shakin' Sorry!, the dice game."""
