"""The bots that run wholly inside a kernel, numbered for it."""

LEVELS = ("random", "easy", "normal")
RANDOM, EASY, NORMAL = range(len(LEVELS))
