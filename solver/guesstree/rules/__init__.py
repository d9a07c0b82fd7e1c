"""The rules of the game, in plain Python: words, lists, patterns, clues and modes."""
