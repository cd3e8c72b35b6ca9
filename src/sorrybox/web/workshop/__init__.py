"""The server's side of the maze editor."""
