"""Splits, their measures, and the strategies that look one turn ahead.

`strategies` is plain data, for the lookup to import. The other modules need numpy.
"""
