"""What knows no game: the kernels' decorator, reading people's files, folders, and messages."""
