"""The ladder's levels, and the bots that run wholly inside a kernel, numbered for it."""

LADDER = ("level1", "level2", "level3", "level4", "level5", "level6", "level7", "level8")
EXPERTS = ("expert", LADDER[-1])

LEVELS = ("random", "easy", "normal", *LADDER[:-1])
RANDOM, EASY, NORMAL, LEVEL1 = range(4)
LEVEL7 = len(LEVELS) - 1
