"""A live game, its seats, and every use case. Nothing here knows HTTP, SQL, threads or a terminal."""
