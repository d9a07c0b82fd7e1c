"""This package reads the built-in word lists and people's own. Start at `reader.read_list`."""
