"""This package defines the game: its letters, patterns, clues and modes, in plain Python."""
