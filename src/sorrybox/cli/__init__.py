"""The commands, and drawing in a terminal."""
