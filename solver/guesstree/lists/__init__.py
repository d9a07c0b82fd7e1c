"""The built-in word lists, and the reading of people's own. `reader.read_list` tells the steps."""
