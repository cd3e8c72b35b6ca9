"""What `sorrybox simulate` and `league` do around the games: their files, their reports and Ctrl-C."""
