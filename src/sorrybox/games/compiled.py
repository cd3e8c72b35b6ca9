"""Pickles of bots and environments from the first release look for `Fields` here."""

from sorrybox.support.kernels import Fields

__all__ = ["Fields"]
