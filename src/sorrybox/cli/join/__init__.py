"""`sorrybox join`: a bot at a table elsewhere, through the public routes."""
