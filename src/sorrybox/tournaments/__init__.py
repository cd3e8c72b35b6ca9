"""Matches between bots, on one core or on many machines."""
