"""Choosing moves. Only this room knows what kinds of strategy there are.

`strategies` and `outlook` are plain data, for the lookup to import. The planners need numpy.
"""
