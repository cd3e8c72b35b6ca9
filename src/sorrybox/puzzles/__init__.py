"""U-Build puzzles: the shipped ones, judging an attempt, and the finder that made them."""
