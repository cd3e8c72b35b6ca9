"""What `sorrybox simulate` does around the games: its files, its report and Ctrl-C."""
