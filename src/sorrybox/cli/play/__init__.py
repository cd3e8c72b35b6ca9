"""What `sorrybox play` does: a game in the terminal."""
