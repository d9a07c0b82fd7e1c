"""This package holds the file of a player's finished games, with its sums and its chart."""
