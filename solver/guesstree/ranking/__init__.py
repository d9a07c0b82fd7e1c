"""A position as arrays, the measures of a split, and guesses in the order of those measures.

`keys` and `split` are plain data, for the lookup to import. The other modules need numpy.
"""
