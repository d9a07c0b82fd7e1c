"""The game: its letters, patterns, clues and modes, in plain Python."""
