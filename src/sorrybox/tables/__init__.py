"""Live games: seats, dice, undo, bots and storage. Nothing here knows HTTP or a terminal."""
